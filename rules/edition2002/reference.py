"""The 2002 rules on one page, in our own words."""

from django.utils.translation import gettext as _

from rules.card import Topic


def topics() -> list[Topic]:
    sections = {
        _("The round"): (
            _("Your action points (AP) are D12 + the rating of what you hold now."),
            _("Whoever has more chooses who starts. Take turns until the AP run out."),
            _("A unit may be activated again, but takes each order once an activation."),
            _("Troopers in base contact act as one formation. Ammo refills every round."),
        ),
        _("Orders, in AP"): (
            _("Move troopers: 1 for 1–2 of them, 2 for 3–6, 3 for 7–14, 4 for 15–30."),
            _("Move a vehicle: its maneuver cost. Repair: its repair cost."),
            _("A trooper's shot: his firepower, two shots at most."),
            _("A machine's shot: its shot cost and 1 ammo, up to its fire rate."),
            _("Melee, reform, a turn over 90°, split, merge, man a gun, board: 1 each."),
        ),
        _("A trooper's shot"): (
            _("Within range, D12 + firepower must beat D12 + armor. A tie misses."),
            _("It kills a trooper, or deals a vehicle 1 damage against that facing's armor."),
        ),
        _("Plastic shells"): (
            _("Machines always fire plastic. Mortars only lob."),
            _("A trooper who falls dies. One who leans needs 10 on D12 + armor."),
            _("A vehicle takes 1, or 2 from a large mortar shell; doubled if it falls or is down."),
            _("A gun that is hit misses its next activation, and needs repair if it fell."),
        ),
        _("Melee"): (
            _("Each side adds D12 to its score; reroll ties. A save is 7 on D12 + armor."),
            _("Infantry's score: every trooper's melee and armor, added up."),
            _("A vehicle's: pilot's melee and armor + facing + equipment − damage."),
        ),
        _("Who fights whom"): (
            _(
                "Infantry against infantry: losers in contact die, the rest save and fall back "
                "a step. Winners in contact save."
            ),
            _(
                "Infantry against a vehicle: a win is 1 damage a trooper. On a loss, those in "
                "contact die and the rest save."
            ),
            _("A vehicle against infantry in the open: no roll-off, and every trooper saves."),
            _(
                "A vehicle against cover: the plates alone are the score. A win destroys them and "
                "all save; a loss is 1 damage, a retreat and a pilot's save."
            ),
            _(
                "Vehicle against vehicle: the loser takes the difference and retreats, and its "
                "pilot saves."
            ),
        ),
    }
    borrowed = _("No source says how, so we borrow from 2005: opposite edges, 60 cm or more apart.")
    diagrams = {_("A trooper's shot"): "facings"}
    return [
        Topic(_("Setting up"), (), (borrowed,), "table"),
        *(
            Topic(title, points, diagram=diagrams.get(title, ""))
            for title, points in sections.items()
        ),
        Topic(
            _("Winning"),
            (),
            (_("Fulfil the mission, or be the last with a living trooper or pilot."),),
        ),
    ]
