"""The 2005 rules on one page, in our own words."""

from django.utils.translation import gettext as _

from rules.card import Topic
from rules.rulebook.reference import setting_up, winning


def topics() -> list[Topic]:
    sections = {
        _("The round"): (
            _("Roll D12 each; the winner sets the order. Take turns, one unit at a time."),
            _("Each unit acts once: it may move, shoot and fight, in any order."),
            _("A flyer gets a second move instead of a fight."),
            _("You are out when your last trooper or pilot is gone."),
        ),
        _("Moving"): (
            _("A step is 5 cm and costs one point of speed."),
            _("Troopers: any direction, free turns. Half pace when climbing or pushing a gun."),
            _("Wheels and tracks: forward or back. A turn of any angle costs a point."),
            _("Walkers: half pace back or sideways. A turn of any angle costs a point."),
            _("Flyers: forward only. A turn of up to 90° costs a point."),
            _("A jump replaces the move: length plus height, up to the pack's power."),
        ),
        _("Shooting with dice"): (
            _("Round the distance up. Roll range: that many steps or more is a hit."),
            _("Roll power: every die over armor plus cover is 1 damage."),
            _("Cover: +1 if partly hidden, +3 if more than half. No shots at the unseen."),
            _("A machine's armor is the hull it has left. One damage kills a trooper."),
            _("A damaged vehicle's pilot tests: he lives on D6 no higher than his armor."),
            _("A vehicle fires up to its fire rate, each weapon once. Nobody fires in melee."),
            _("A blast also attacks everyone in its radius, friends included."),
        ),
        _("Melee"): (
            _("A trooper attacks with D6 + melee and defends with D6 + armor."),
            _("A piloted vehicle uses D6 + hull + melee. Guns and empty vehicles have only hull."),
            _("If the attacker is higher, the difference is damage. Otherwise nothing happens."),
            _("From behind: the better of two dice, and a vehicle loses its melee value."),
        ),
        _("Plastic shells"): (
            _("Power: shell 2, mine 3, rocket 4. Troopers' own weapons stay silent."),
            _("A trooper who falls or leans dies; one who stays upright tests his armor."),
            _("A machine takes the shell's power, doubled if it falls or was down."),
            _("Then roll D12 (D20 if it is down): over the new hull, the pilot tests."),
        ),
        _("Capture and repair"): (
            _("A trooper of enough rank takes an empty vehicle by touch; it acts next round."),
            _("A repairer in contact spends his activation for 1 hull. Helix mends 2."),
            _("No repairs in melee or from 0. A fallen machine needs 1 hull to stand."),
        ),
        _("Optional rules"): (
            _("Ammo: a shot spends one for each power die."),
            _("Grenade: lands D6 steps away and attacks all within a step with 1D20."),
            _("Aiming: a trooper who does nothing else doubles his range result."),
            _("Panic: a test roll equal to armor saves him, but he runs for the nearest edge."),
        ),
    }
    rulings = {
        _("Shooting with dice"): (
            _("Several range dice are added up. A blast spares the target itself."),
        )
    }
    diagrams = {_("Moving"): "steps", _("Shooting with dice"): "cover"}
    middle = (
        Topic(title, points, rulings.get(title, ()), diagrams.get(title, ""))
        for title, points in sections.items()
    )
    return [setting_up(), *middle, winning()]
