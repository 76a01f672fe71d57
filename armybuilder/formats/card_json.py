"""A card and a faction as JSON: the parts that pack files and roster files share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any
from uuid import UUID

from annotated_types import Interval, MaxLen
from django.utils.translation import gettext as _

from armybuilder.formats.documents import Unreadable, adapter, checked, explained
from rules import limits
from rules.editions import EDITIONS
from rules.provenance import Provenance
from rules.statlist import PRICE_ONLY, Color, Faction, FigureError, Figures, Kind, Source, Statlist
from rules.text import UUID_PATTERN, Name

_CARD_ID = r"^[A-Za-z0-9_-]{1,80}$"
_REF = rf"^({UUID_PATTERN}/)?[\w-]{{1,80}}$"  # a bare id, or a pack's UUID and an id within it


def known_edition(key: str) -> str:
    if key not in EDITIONS:
        raise FigureError("edition", _("This must be one of: %s.") % ", ".join(EDITIONS))
    return key


def in_both_languages(value: Any) -> Any:
    """Wherever a name is given in one language, it serves for the other too."""
    if isinstance(value, list):
        return [in_both_languages(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() <= {"ru", "en"} and (given := value.get("ru") or value.get("en")):
        return {"ru": given, "en": value.get("en") or given}
    return {key: in_both_languages(item) for key, item in value.items()}


@dataclass(frozen=True, kw_only=True)
class FactionDoc:
    id: str = field(metadata={"pattern": _REF})
    name: Name
    color: Color = Color.GREY
    for_hire: bool = False
    allies: Annotated[tuple[limits.Title, ...], MaxLen(limits.ROWS)] = ()

    def value(self) -> Faction:
        return Faction(self.id, self.name, self.color, self.for_hire, self.allies)


@dataclass(frozen=True, kw_only=True)
class CardDoc:
    id: str = field(metadata={"pattern": _CARD_ID})
    pack: UUID | None = None
    revision: Annotated[int, Interval(ge=1, le=1_000_000)] = 1
    edition: str
    kind: Kind
    name: Name
    aliases: Annotated[tuple[limits.Title, ...], MaxLen(limits.ROWS)] = ()
    faction: FactionDoc | str | None = None
    source: Source = Source.CUSTOM
    provenance: Provenance | None = None  # believed only of bundled cards, and never exported
    replaces: str | None = field(default=None, metadata={"pattern": _CARD_ID})
    pack_name: limits.Remark = ""  # of a card that replaces, where the file is not its pack's
    figures: dict[str, Any]

    def __post_init__(self) -> None:
        known_edition(self.edition)

    def value(self, factions: Mapping[str, Faction]) -> Statlist:
        faction: Faction | None
        if isinstance(self.faction, FactionDoc):
            faction = self.faction.value()
        else:
            with explained("faction"):
                faction = find_faction(self.faction, factions) if self.faction else None
        with explained("figures"):
            figures = read_figures(self.edition, self.kind, self.figures)
        return Statlist(
            id=self.id,
            pack=self.pack,
            revision=self.revision,
            edition=self.edition,
            name=self.name,
            aliases=self.aliases,
            faction=faction,
            source=self.source,
            provenance=self.provenance,
            figures=figures,
            replaces=self.replaces,
            pack_name=self.pack_name if self.replaces else "",
        )


def find_faction(ref: str, factions: Mapping[str, Faction]) -> Faction:
    if ref not in factions:
        message = _("There is no faction “%(name)s”. Known factions: %(known)s.")
        raise Unreadable(message % {"name": ref[: limits.NAME], "known": ", ".join(factions)})
    return factions[ref]


def read_figures(edition: str, kind: Kind, data: Mapping[str, Any]) -> Figures:
    shapes = PRICE_ONLY if data.get("price_only") else EDITIONS[edition].figures
    return checked(shapes[kind], data)


def write_figures(statlist: Statlist) -> dict[str, Any]:
    figures = statlist.figures
    return dict(adapter(type(figures)).dump_python(figures, mode="json", exclude_defaults=True))


def write_provenance(statlist: Statlist) -> dict[str, Any] | None:
    if statlist.provenance is None:
        return None
    return dict(adapter(Provenance).dump_python(statlist.provenance, mode="json"))


def write_name(name: Name) -> dict[str, str]:
    return {"ru": name.ru, "en": name.en}


def write_faction(faction: Faction) -> dict[str, Any]:
    return {
        "id": faction.id,
        "name": write_name(faction.name),
        "color": faction.color.value,
        "for_hire": faction.for_hire,
        **({"allies": list(faction.allies)} if faction.allies else {}),
    }


def write_card(statlist: Statlist) -> dict[str, Any]:
    """Self-contained: the faction is spelled out, as it belongs to this revision."""
    is_marked = statlist.replaces and statlist.pack and statlist.pack_name
    return {
        "id": statlist.id,
        **({"pack": str(statlist.pack)} if statlist.pack else {}),
        "revision": statlist.revision,
        "edition": statlist.edition,
        "kind": statlist.kind.value,
        "name": write_name(statlist.name),
        "aliases": list(statlist.aliases),
        "faction": write_faction(statlist.faction) if statlist.faction else None,
        "source": statlist.source.value,
        **({"replaces": statlist.replaces} if statlist.replaces else {}),
        **({"pack_name": statlist.pack_name} if is_marked else {}),
        "figures": write_figures(statlist),
    }
