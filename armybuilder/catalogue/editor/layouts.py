"""Which cells each kind of card has, and where each goes among its figures."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from armybuilder.catalogue.editor.cells import (
    Cell,
    Choice,
    Groups,
    Label,
    Numbers,
    Roll,
    Switch,
    Whole,
)
from rules import limits
from rules.statlist import Color, Kind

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
    "tows": _("Can tow"),
    "weight": _("Class"),
    "chassis": _("Chassis"),
    "mobile": _("Carriage"),
    "items": _("Arsenal numbers"),
    "either_or": _("Either / or"),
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
class Table:
    key: str
    title: Label
    row: Label
    slots: tuple[Slot, ...]
    most: int = limits.ROWS
    hint: Label = ""


@dataclass(frozen=True)
class Layout:
    head: tuple[Slot, ...]
    tables: tuple[Table, ...] = ()


def _slots(*slots: Slot | str) -> tuple[Slot, ...]:
    return tuple(Slot(slot) if isinstance(slot, str) else slot for slot in slots)


def _troopers(*slots: Slot | str) -> Table:
    return Table("troopers", _("Troopers"), _("Trooper"), _slots(*slots))


def _arsenal(*slots: Slot) -> Table:
    return Table("arsenal", _("Arsenal"), _("Equipment"), (_NAME, *slots))


def _bands(gauge: str, hint: Label) -> Table:
    slots = _slots(Slot("from", place=f"{gauge}_from"), Slot("to", place=f"{gauge}_to"), "speed")
    return Table("speed", _("Speed bands"), _("Speed band"), slots, limits.GAUGE, hint)


_NAME = Slot("name", Cell())
_ABILITY = Slot("ability", Cell(), rare=True)
_SHOT = (Slot("range", Roll()), Slot("power", Roll(power=True)))
_EITHER_OR = Slot("either_or", Groups(), rare=True)
_FITS = Table(
    "fits",
    _("Fits"),
    _("Fit"),
    (_NAME, Slot("items", Numbers())),
    hint=_("Optional. The first is the standard one; with none, everything is mounted."),
)
_MACHINE_2005 = ("cost", "rank", "fire_rate", "ammo", "hull")
_MACHINE_2002 = ("rank", "ammo", "fire_rate", "shot_cost", "repair_cost")
_WEAPONS = _arsenal(
    *_SHOT,
    Slot("melee", OPTIONAL),
    Slot("blast_radius", NULLABLE, "blast.radius", rare=True),
    Slot("blast_power", Roll(power=True), "blast.power", rare=True),
    Slot("repair", OPTIONAL, "repairs", rare=True),
    Slot("tows", Switch(), rare=True),
    Slot("note", Cell(), rare=True),
)
_CHASSIS = {
    "wheeled": _("wheeled"),
    "tracked": _("tracked"),
    "walker": _("walker"),
    "flyer": _("flyer"),
}

LAYOUTS = {
    ("2005", Kind.SQUAD): Layout(
        _slots("cost"),
        (
            _troopers(
                "rank",
                "speed",
                *_SHOT,
                Slot("melee", OPTIONAL),
                "armor",
                Slot("jump", OPTIONAL, rare=True),
                Slot("repair", Switch(), rare=True),
                _ABILITY,
            ),
        ),
    ),
    ("2005", Kind.VEHICLE): Layout(
        _slots(
            *_MACHINE_2005,
            Slot("weight", Choice({"light": _("light"), "heavy": _("heavy")})),
            Slot("chassis", Choice(_CHASSIS)),
            _EITHER_OR,
        ),
        (_bands("hull", _("From the full hull down to 1, with no gaps.")), _WEAPONS, _FITS),
    ),
    ("2005", Kind.GUN): Layout(
        _slots(*_MACHINE_2005, Slot("mobile", Choice({True: _("mobile"), False: _("stationary")}))),
        (_WEAPONS,),
    ),
    ("2002", Kind.SQUAD): Layout(
        _slots("rank"),
        (
            _troopers(
                "speed",
                *(Slot(column, NULLABLE) for column in ("range", "firepower", "leadership")),
                "armor",
                Slot("melee", OPTIONAL),
                _ABILITY,
            ),
        ),
    ),
    ("2002", Kind.VEHICLE): Layout(
        _slots(
            *_MACHINE_2002,
            "maneuver_cost",
            *(Slot(side, place=f"armor.{side}") for side in ("front", "side", "rear")),
            "destroyed_at",
            _EITHER_OR,
        ),
        (
            _bands(
                "damage", _("From 0 damage up to the last before it is destroyed, with no gaps.")
            ),
            _arsenal(
                *(
                    Slot(c, OPTIONAL, f"adds.{c}")
                    for c in ("melee_armor", "ammo", "fire_rate", "rank")
                )
            ),
            _FITS,
        ),
    ),
    ("2002", Kind.GUN): Layout(
        _slots(*_MACHINE_2002, "firing_crew", Slot("movement_crew", NULLABLE))
    ),
}
