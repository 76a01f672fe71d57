"""Which cells each kind of card has, and where each goes among its figures."""

from django.utils.translation import gettext_lazy as _

from rules.layout import (
    CARD_NOTE,
    EITHER_OR,
    FITS,
    NULLABLE,
    OPTIONAL,
    Layout,
    Slot,
    arsenal_table,
    band_table,
    slots_of,
    trooper_table,
)
from rules.statlist import Kind

_MACHINE = ("rank", "ammo", "fire_rate", "shot_cost", "repair_cost")
_ARMOR = [Slot(side, place=f"armor.{side}") for side in ("front", "side", "rear")]
_TROOPERS = trooper_table(
    "speed",
    *(Slot(column, NULLABLE) for column in ("range", "firepower", "leadership")),
    "armor",
    Slot("melee", OPTIONAL),
)
_BANDS = band_table(
    "damage", _("From 0 damage up to the last before it is destroyed, with no gaps.")
)
_GEAR = arsenal_table(
    *(Slot(c, OPTIONAL, f"adds.{c}") for c in ("melee_armor", "ammo", "fire_rate", "rank"))
)

LAYOUTS = {
    Kind.SQUAD: Layout(slots_of("rank", CARD_NOTE), (_TROOPERS,)),
    Kind.VEHICLE: Layout(
        slots_of(*_MACHINE, "maneuver_cost", *_ARMOR, "destroyed_at", EITHER_OR, CARD_NOTE),
        (_BANDS, _GEAR, FITS),
    ),
    Kind.GUN: Layout(
        slots_of(*_MACHINE, "firing_crew", Slot("movement_crew", NULLABLE), CARD_NOTE)
    ),
}
