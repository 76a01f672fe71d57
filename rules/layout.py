"""How an edition lists the cells of a card, for the editor and for spreadsheets."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from rules import limits
from rules.cells import (
    Cell,
    Groups,
    Label,
    Numbers,
    Sentences,
    Whole,
)
from rules.statlist import Color

# A column means the same wherever it stands, so a spreadsheet needs each only once.
COLUMNS: dict[str, Label] = {
    "name": _("Name"),
    "cost": _("Cost"),
    "rank": _("Army rank"),
    "speed": _("Speed"),
    "range": _("Range"),
    "power": _("Power"),
    "firepower": _("Firepower"),
    "leadership": _("Leadership"),
    "melee": _("Melee"),
    "armor": _("Armor"),
    "repair": _("Repair"),
    "jump": _("Jump pack"),
    "ability": _("Abilities"),
    "fire_rate": _("Fire rate"),
    "ammo": _("Ammo"),
    "hull": _("Hull"),
    "destroyed_at": _("Destroyed at damage"),
    "front": _("Front armor"),
    "side": _("Side armor"),
    "rear": _("Rear armor"),
    "melee_armor": _("Melee armor"),
    "maneuver_cost": _("Maneuver, AP"),
    "shot_cost": _("Shot, AP"),
    "repair_cost": _("Repair, AP"),
    "firing_crew": _("Firing crew"),
    "movement_crew": _("Movement crew"),
    "from": _("From"),
    "to": _("To"),
    "blast_radius": _("Blast radius"),
    "blast_power": _("Blast power"),
    "launches": _("Its spring gun takes"),
    "tows": _("Can tow"),
    "weight": _("Class"),
    "chassis": _("Chassis"),
    "mobile": _("Carriage"),
    "items": _("Arsenal numbers"),
    "either_or": _("Either / or"),
    "burst": _("Burst"),
    "shared_ammo": _("Shared ammo"),
    "hero": _("Hero"),
    "lives": _("Lives"),
    "swaps": _("Weapon swaps"),
    "size": _("Troopers in the squad"),
    "note": _("Note"),
}
COLORS: dict[Color, Label] = {
    Color.GREY: _("grey"),
    Color.RED: _("red"),
    Color.ORANGE: _("orange"),
    Color.OCHRE: _("ochre"),
    Color.GREEN: _("green"),
    Color.TEAL: _("teal"),
    Color.BLUE: _("blue"),
    Color.VIOLET: _("violet"),
}
NAMES = ("name", "note")  # columns that hold text in two languages
REQUIRED, OPTIONAL, NULLABLE = Whole(), Whole(required=False), Whole(required=False, blank=None)


@dataclass(frozen=True)
class Slot:
    column: str
    cell: Cell = REQUIRED
    place: str = ""  # a dotted path among the figures; by default, the column
    rare: bool = False  # the form folds it away while it is empty

    @property
    def path(self) -> list[str]:
        return (self.place or self.column).split(".")

    @property
    def label(self) -> Label:
        return COLUMNS[self.column]


@dataclass(frozen=True)
class PartTable:
    key: str
    title: Label
    row: Label
    slots: tuple[Slot, ...]
    most: int = limits.ROWS
    hint: Label = ""


@dataclass(frozen=True)
class Layout:
    head: tuple[Slot, ...]
    tables: tuple[PartTable, ...] = ()


def slots_of(*slots: Slot | str) -> tuple[Slot, ...]:
    """A bare column is a whole number that must be given."""
    return tuple(Slot(slot) if isinstance(slot, str) else slot for slot in slots)


def trooper_table(*slots: Slot | str) -> PartTable:
    return PartTable("troopers", _("Troopers"), _("Trooper"), (*slots_of(*slots), _ABILITY))


def arsenal_table(*slots: Slot) -> PartTable:
    return PartTable("arsenal", _("Arsenal"), _("Equipment"), (NAME, *slots))


def band_table(gauge: str, hint: Label) -> PartTable:
    slots = slots_of(Slot("from", place=f"{gauge}_from"), Slot("to", place=f"{gauge}_to"), "speed")
    return PartTable("speed", _("Speed bands"), _("Speed band"), slots, limits.GAUGE, hint)


NAME = Slot("name", Cell())
CARD_NOTE = Slot("note", Sentences(), rare=True)
_ABILITY = Slot("ability", Cell(), rare=True)
EITHER_OR = Slot("either_or", Groups(), rare=True)
FITS = PartTable(
    "fits",
    _("Fits"),
    _("Fit"),
    (NAME, Slot("items", Numbers())),
    hint=_("Optional. The first is the standard one; with none, everything is mounted."),
)
