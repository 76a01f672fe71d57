"""The shape of the app's files. Fields typed `Any` are only looked at, never carried over."""

from typing import Annotated, Any, Literal

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, field_validator, model_validator

from armybuilder.exchange.documents import Unreadable, explained, storable
from armybuilder.exchange.roster_json import Budget
from rules import limits

VERSION = 1

Key = Annotated[str, Field(min_length=1)]
Marks = Annotated[list[str], Field(max_length=limits.ROWS)]
# Units stay raw in their lists, so that a complaint about one can give its name.
RawUnits = Annotated[list[Any], Field(max_length=limits.CARDS)]


class _Doc(BaseModel, defer_build=True, coerce_numbers_to_str=True, str_strip_whitespace=True):
    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        if isinstance(data, dict):
            return {key: value for key, value in data.items() if value is not None}
        return data


class SoldierDoc(_Doc):
    rank: int
    speed: int
    range: str = ""
    power: str = ""
    melee: int
    armor: int
    props: Marks = []
    modifiers: Marks | None = None
    image: Any = None


class SpecialDoc(_Doc):
    type: str = ""
    text: str = ""
    radius: limits.Figure | None = None
    damage: str = ""
    amount: limits.Figure | None = None
    range: str = ""
    count: limits.Figure | None = None
    directions: Marks = []


class WeaponDoc(_Doc):
    name: limits.Title
    range: str = ""
    power: str = ""
    special: SpecialDoc = Field(default_factory=SpecialDoc)
    ammo: Any = None
    description: Any = None

    @field_validator("special", mode="before")
    @classmethod
    def _text_is_a_special(cls, special: Any) -> Any:
        return {"text": special} if isinstance(special, str) else special


class SectorDoc(_Doc):
    min_durability: limits.GaugeMark
    max_durability: limits.GaugeMark
    speed: limits.Figure


class UnitDoc(_Doc):
    id: Key
    name: limits.Title
    short_name: limits.Remark = Field("", alias="shortName")
    faction: limits.Remark = ""
    cost: int
    image: Any = None
    description: Any = None
    buffs: Any = None


class SquadDoc(UnitDoc):
    soldiers: Annotated[list[SoldierDoc], Field(min_length=1, max_length=limits.ROWS)]


class MachineDoc(UnitDoc):
    rank: int
    fire_rate: int
    ammo_max: limits.GaugeMark
    durability_max: limits.GaugeSize
    speed_sectors: Annotated[list[SectorDoc], Field(min_length=1, max_length=limits.GAUGE + 1)]
    weapons: Annotated[list[WeaponDoc], Field(max_length=limits.ROWS)]
    flying: bool | None = None


class PilotDoc(_Doc):
    squad: str = Field("", alias="squadInstanceId")
    index: int = Field(-1, alias="soldierIndex")


class ArmyUnitDoc(_Doc):
    instance: str = Field("", alias="instanceId")
    type: Literal["squad", "machine"]
    data: dict[str, Any]
    weapons: list[Annotated[int, Field(ge=0, le=limits.ROWS - 1)]] | None = Field(
        None, alias="selectedWeaponIndices"
    )
    pilot: PilotDoc | None = Field(None, alias="pilotInfo")


class ArmyDoc(_Doc):
    name: limits.Remark = ""
    faction: limits.Remark = ""
    source: str = Field("", alias="sourceId")
    budget: Budget | None = Field(None, alias="pointBudget")
    total: Any = Field(None, alias="totalCost")
    in_battle: Any = Field(None, alias="isInBattle")
    units: list[Any]


class WrapperDoc(_Doc):
    army: dict[str, Any]


class FactionDoc(_Doc):
    id: limits.Title
    name: limits.Remark = ""
    color: str = ""


class SourceDoc(_Doc):
    id: Key
    name: limits.Title
    base: str = Field("", alias="baseSource")
    factions: Annotated[list[FactionDoc], Field(max_length=limits.CARDS)] = []
    squads: RawUnits = []
    machines: RawUnits = []
    hidden: Any = Field(None, alias="hiddenUnits")
    description: Any = None


class ConfigDoc(_Doc):
    sources: Annotated[list[Any], Field(max_length=limits.ENTRIES)]
    modifiers: Any = None


class EnvelopeDoc(_Doc):
    data: ConfigDoc


class _VersionDoc(_Doc):
    version: int = VERSION
    schema_version: int = Field(VERSION, alias="schemaVersion")


def check_version(document: dict[str, Any], key: Literal["version", "schemaVersion"]) -> None:
    """Comes first: a newer file may well have another shape."""
    with explained():
        stated = _VersionDoc.model_validate({key: document.get(key)})
    found = max(stated.version, stated.schema_version)
    if found > VERSION:
        message = _("The file is of version %(found)d, and this builder reads up to %(known)d.")
        raise Unreadable(message % {"found": found, "known": VERSION})


def place_of(raw: Any, index: int) -> str | int:
    """What a refusal calls an item of a list: its name, or failing that its position."""
    name = raw.get("name") if isinstance(raw, dict) else None
    return (isinstance(name, str) and storable(name).strip()[: limits.NAME]) or index
