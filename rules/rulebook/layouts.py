"""The cells that every rulebook card has."""

from django.utils.translation import gettext_lazy as _

from rules.cells import Cell, Choice, Roll, Switch
from rules.layout import NULLABLE, OPTIONAL, Slot, band_table, trooper_table
from rules.rulebook.cards import CHASSIS

SHOT = (Slot("range", Roll()), Slot("power", Roll(power=True)))
TROOPERS = trooper_table(
    "rank",
    "speed",
    *SHOT,
    Slot("melee", OPTIONAL),
    "armor",
    Slot("jump", OPTIONAL, rare=True),
    Slot("repair", Switch(), rare=True),
)
WEAPON_EXTRAS = (
    Slot("melee", OPTIONAL),
    Slot("blast_radius", NULLABLE, "blast.radius", rare=True),
    Slot("blast_power", Roll(power=True), "blast.power", rare=True),
    Slot("repair", OPTIONAL, "repairs", rare=True),
    Slot("tows", Switch(), rare=True),
    Slot("note", Cell(), rare=True),
)
BUILD = (
    Slot("weight", Choice({"light": _("light"), "heavy": _("heavy")})),
    Slot("chassis", Choice(CHASSIS)),
)
CARRIAGE = Slot("mobile", Choice({True: _("mobile"), False: _("stationary")}))
BANDS = band_table("hull", _("From the full hull down to 1, with no gaps."))
