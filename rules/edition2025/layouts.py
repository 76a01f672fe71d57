"""Which cells each kind of card has, and where each goes among its figures."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from rules.cells import Switch
from rules.layout import OPTIONAL, Layout, Slot, arsenal_table, slots_of
from rules.rulebook.layouts import BANDS, BUILD, CARRIAGE, SHOT, TROOPERS, WEAPON_EXTRAS
from rules.statlist import Kind

_MACHINE = ("cost", "rank", "fire_rate", "hull")
_WEAPONS = arsenal_table(
    *SHOT, Slot("ammo", OPTIONAL), Slot("burst", OPTIONAL, rare=True), *WEAPON_EXTRAS
)
_ZONES = replace(
    BANDS, hint=_("From the full hull down to 1, with no gaps. Each is also a zone of armor.")
)

LAYOUTS = {
    Kind.SQUAD: Layout(slots_of("cost", Slot("hero", Switch())), (TROOPERS,)),
    Kind.VEHICLE: Layout(slots_of(*_MACHINE, *BUILD), (_ZONES, _WEAPONS)),
    Kind.GUN: Layout(slots_of(*_MACHINE, CARRIAGE), (_WEAPONS,)),
}
