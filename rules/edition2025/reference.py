"""The Star System rules on one page, in our own words."""

from django.utils.translation import gettext as _

from rules.card import Topic
from rules.rulebook.reference import setting_up, winning


def topics() -> list[Topic]:
    sections = {
        _("The round"): (
            _("Roll D12 each, and play from the highest down, one unit at a time."),
            _("Each unit acts once: it may move, shoot and fight, in any order."),
            _("A flyer gets a second move instead of a fight."),
        ),
        _("Moving"): (
            _("A step is 4 cm and costs one point of speed."),
            _("Troopers: any direction, free turns. Half pace when climbing or pushing a gun."),
            _("A vehicle's turn costs a point; a flyer turns up to 90° and goes only forward."),
            _("A jump replaces the move: length plus height, up to the pack's power."),
        ),
        _("Shooting"): (
            _("A machine's weapon spends 1 of its own ammo. Nobody fires in melee."),
            _("Take the best range die, −1 if partly hidden or −2 if over half. Reach the target."),
            _("Each power die over the armor kills a trooper. To a machine: D6 1, D12 2, D20 3."),
            _("A machine's armor is the top number of the zone that its hull is in."),
            _("After a hit, a blast attacks the target and everyone in its radius."),
        ),
        _("A damaged vehicle's pilot"): (
            _("Armor test: he is safe on D12 no higher than the hull that is left."),
            _("Failing that, he lives on D6 no higher than his armor. A 6 always kills."),
        ),
        _("Grenades"): (
            _("One a squad a game, in place of a shot. Roll a D6 for each rank and pick one."),
            _("It lands that many steps away, and attacks all within a step with 1D20."),
        ),
        _("Melee"): (
            _("A trooper attacks with D6 + melee and defends with D6 + armor."),
            _("A piloted vehicle uses D6 + hull + melee. Guns and empty vehicles have only hull."),
            _("If the attacker is higher, the difference is damage. Otherwise nothing happens."),
            _("From behind: the better of two dice, and a vehicle loses its melee value."),
            _("Support: one D6, plus the melee of all attackers or the armor of all defenders."),
            _("A trooper leaves melee on 9 or more on D12. One who is run over dies on 1–4 on D6."),
        ),
        _("Panic"): (
            _("At half losses each survivor rolls D6. Above his rank, he runs for the edge."),
            _("Pilots, heroes and a hero's squad never panic."),
        ),
        _("Heroes"): (_("A hero is a unit of one. His ability is on his card: play it by hand."),),
        _("Capture and repair"): (
            _("A trooper of enough rank takes an empty vehicle by touch; it acts next round."),
            _("A repairer in contact spends his activation for 1 hull. A Repair Helix mends 2."),
        ),
    }
    rulings = {
        _("Shooting"): (
            _("A target exactly half hidden is partly hidden. A blast ignores cover."),
        ),
        _("Melee"): (_("In melee, a machine's armor is the hull that it has left."),),
        _("Panic"): (_("A squad tests once a game."),),
        _("Heroes"): (
            _("Each penetrating die or point of melee damage takes one of his lives."),
            _("A ram or a failed survival test kills him outright."),
            _("Of two weapons he holds one, and swaps as often as his card says."),
        ),
    }
    diagrams = {_("Moving"): "steps", _("Shooting"): "cover"}
    middle = (
        Topic(title, points, rulings.get(title, ()), diagrams.get(title, ""))
        for title, points in sections.items()
    )
    return [setting_up(), *middle, winning(), _ural_edit()]


def _ural_edit() -> Topic:
    points = (
        _("We follow the book. Where this club edit is played, overrule the app:"),
        _("A shooter more than a step above his target adds 1 to the range roll."),
        _("A vehicle wrecked with ammo left explodes on a 6 of D6: 2 steps, 1D20, pilot too."),
        _("Wrecks are removed, and ramming costs no action."),
        _("A supporting vehicle adds its melee too, and the attacker shares out the damage."),
        _("The winner of the initiative chooses the order. Within 20 points is a fair match."),
    )
    return Topic(_("The Ural tournament edit"), points)
