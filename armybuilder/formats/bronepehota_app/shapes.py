"""The shape of the app's files. Fields typed `Any` are only looked at, never carried over."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated, Any, Literal

from annotated_types import Interval, Len, MaxLen, MinLen
from django.utils.translation import gettext as _

from armybuilder.formats.documents import Unreadable, checked
from armybuilder.formats.roster_json import BUDGET
from rules import limits
from rules.text import storable

VERSION = 1

Key = Annotated[str, MinLen(1)]
Marks = Annotated[tuple[str, ...], MaxLen(limits.ROWS)]
# Units stay raw in their lists, so that a complaint about one can give its name.
RawUnits = Annotated[tuple[Any, ...], MaxLen(limits.CARDS)]


class _Doc:
    __pydantic_config__ = {"coerce_numbers_to_str": True, "str_strip_whitespace": True}


def without_nulls(value: Any) -> Any:
    """To the app, null is the same as absent."""
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    return list(map(without_nulls, value)) if isinstance(value, list) else value


@dataclass(frozen=True, kw_only=True)
class SoldierDoc(_Doc):
    rank: int
    speed: int
    range: str = ""
    power: str = ""
    melee: int
    armor: int
    props: Marks = ()
    modifiers: Marks | None = None
    image: Any = None


@dataclass(frozen=True, kw_only=True)
class SpecialDoc(_Doc):
    type: str = ""
    text: str = ""
    radius: limits.Figure | None = None
    damage: str = ""
    amount: limits.Figure | None = None
    range: str = ""
    count: limits.Figure | None = None
    directions: Marks = ()


@dataclass(frozen=True, kw_only=True)
class WeaponDoc(_Doc):
    name: limits.Title
    range: str = ""
    power: str = ""
    special: SpecialDoc | str = ""
    ammo: Any = None
    description: Any = None

    @property
    def rule(self) -> SpecialDoc:
        return SpecialDoc(text=self.special) if isinstance(self.special, str) else self.special


@dataclass(frozen=True, kw_only=True)
class SectorDoc(_Doc):
    min_durability: limits.GaugeMark
    max_durability: limits.GaugeMark
    speed: limits.Figure


@dataclass(frozen=True, kw_only=True)
class UnitDoc(_Doc):
    id: Key
    name: limits.Title
    short_name: limits.Remark = field(default="", metadata={"alias": "shortName"})
    faction: limits.Remark = ""
    cost: int
    image: Any = None
    description: Any = None
    buffs: Any = None


@dataclass(frozen=True, kw_only=True)
class SquadDoc(UnitDoc):
    soldiers: Annotated[tuple[SoldierDoc, ...], Len(1, limits.ROWS)]


@dataclass(frozen=True, kw_only=True)
class MachineDoc(UnitDoc):
    rank: int
    fire_rate: int
    ammo_max: limits.GaugeMark
    durability_max: limits.GaugeSize
    speed_sectors: Annotated[tuple[SectorDoc, ...], Len(1, limits.GAUGE + 1)]
    weapons: Annotated[tuple[WeaponDoc, ...], MaxLen(limits.ROWS)]
    flying: bool | None = None


@dataclass(frozen=True, kw_only=True)
class PilotDoc(_Doc):
    squad: str = field(default="", metadata={"alias": "squadInstanceId"})
    index: int = field(default=-1, metadata={"alias": "soldierIndex"})


@dataclass(frozen=True, kw_only=True)
class ArmyUnitDoc(_Doc):
    instance: str = field(default="", metadata={"alias": "instanceId"})
    type: Literal["squad", "machine"]
    data: dict[str, Any]
    weapons: list[Annotated[int, Interval(ge=0, le=limits.ROWS - 1)]] | None = field(
        default=None, metadata={"alias": "selectedWeaponIndices"}
    )
    pilot: PilotDoc | None = field(default=None, metadata={"alias": "pilotInfo"})


@dataclass(frozen=True, kw_only=True)
class ArmyDoc(_Doc):
    name: limits.Remark = ""
    faction: limits.Remark = ""
    source: str = field(default="", metadata={"alias": "sourceId"})
    budget: Decimal | None = field(default=None, metadata={"alias": "pointBudget", **BUDGET})
    total: Any = field(default=None, metadata={"alias": "totalCost"})
    in_battle: Any = field(default=None, metadata={"alias": "isInBattle"})
    units: list[Any]


@dataclass(frozen=True, kw_only=True)
class WrapperDoc(_Doc):
    army: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class FactionDoc(_Doc):
    id: limits.Title
    name: limits.Remark = ""
    color: str = ""


@dataclass(frozen=True, kw_only=True)
class SourceDoc(_Doc):
    id: Key
    name: limits.Title
    base: str = field(default="", metadata={"alias": "baseSource"})
    factions: Annotated[tuple[FactionDoc, ...], MaxLen(limits.CARDS)] = ()
    squads: RawUnits = ()
    machines: RawUnits = ()
    hidden: Any = field(default=None, metadata={"alias": "hiddenUnits"})
    description: Any = None


@dataclass(frozen=True, kw_only=True)
class ConfigDoc(_Doc):
    sources: Annotated[tuple[Any, ...], MaxLen(limits.ENTRIES)]
    modifiers: Any = None


@dataclass(frozen=True, kw_only=True)
class EnvelopeDoc(_Doc):
    data: ConfigDoc


@dataclass(frozen=True, kw_only=True)
class _VersionDoc(_Doc):
    version: int = VERSION
    schema_version: int = field(default=VERSION, metadata={"alias": "schemaVersion"})


def check_version(document: dict[str, Any], key: Literal["version", "schemaVersion"]) -> None:
    """Comes first: a newer file may well have another shape."""
    stated = checked(_VersionDoc, {key: document.get(key, VERSION)})
    found = max(stated.version, stated.schema_version)
    if found > VERSION:
        message = _("The file is of version %(found)d, and this builder reads up to %(known)d.")
        raise Unreadable(message % {"found": found, "known": VERSION})


def place_of(raw: Any, index: int) -> str | int:
    """What a refusal calls an item of a list: its name, or failing that its position."""
    name = raw.get("name") if isinstance(raw, dict) else None
    return (isinstance(name, str) and storable(name).strip()[: limits.NAME]) or index
