"""A card and a faction as JSON: the parts that pack files and roster files share."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any
from uuid import UUID

from django.utils.translation import gettext as _
from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, WithJsonSchema, model_validator

from armybuilder.exchange.documents import Unreadable, explained
from rules import limits
from rules.editions import EDITIONS
from rules.statlist import PRICE_ONLY, Color, Faction, Figures, Kind, Source, Statlist
from rules.text import Name


def known_edition(key: str) -> str:
    if key not in EDITIONS:
        raise ValueError(_("This must be one of: %s.") % ", ".join(EDITIONS))
    return key


EditionKey = Annotated[
    str, AfterValidator(known_edition), WithJsonSchema({"type": "string", "enum": [*EDITIONS]})
]
CardId = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,80}$")]
# A bare id, or a pack's UUID and an id within it.
Ref = Annotated[str, Field(pattern=r"^([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/)?[\w-]{1,80}$")]


def in_both_languages(value: Any) -> Any:
    """Wherever a name is given in one language, it serves for the other too."""
    if isinstance(value, list):
        return [in_both_languages(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() <= {"ru", "en"} and (given := value.get("ru") or value.get("en")):
        return {"ru": given, "en": value.get("en") or given}
    return {key: in_both_languages(item) for key, item in value.items()}


class _NamedDoc(BaseModel, defer_build=True):
    @model_validator(mode="before")
    @classmethod
    def _fill_in_names(cls, data: Any) -> Any:
        return in_both_languages(data)


class FactionDoc(_NamedDoc):
    id: Ref
    name: Name
    color: Color = Color.GREY
    for_hire: bool = False
    allies: Annotated[tuple[Ref, ...], Field(max_length=limits.ROWS)] = ()

    def value(self) -> Faction:
        return Faction(self.id, self.name, self.color, self.for_hire, self.allies)


class CardDoc(_NamedDoc):
    id: CardId
    pack: UUID | None = None
    revision: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    edition: EditionKey
    kind: Kind
    name: Name
    aliases: Annotated[tuple[limits.Title, ...], Field(max_length=limits.ROWS)] = ()
    faction: FactionDoc | str | None = None
    source: Source = Source.CUSTOM
    figures: dict[str, Any]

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
            figures=figures,
        )


def find_faction(ref: str, factions: Mapping[str, Faction]) -> Faction:
    if ref not in factions:
        message = _("There is no faction “%(name)s”. Known factions: %(known)s.")
        raise Unreadable(message % {"name": ref[: limits.NAME], "known": ", ".join(factions)})
    return factions[ref]


@cache
def figures_adapter(edition: str, kind: Kind, price_only: bool) -> TypeAdapter[Figures]:
    return TypeAdapter(PRICE_ONLY[kind] if price_only else EDITIONS[edition].figures[kind])


def read_figures(edition: str, kind: Kind, data: Mapping[str, Any]) -> Figures:
    return figures_adapter(edition, kind, bool(data.get("price_only"))).validate_python(data)


def write_figures(statlist: Statlist) -> dict[str, Any]:
    adapter = figures_adapter(statlist.edition, statlist.kind, statlist.is_price_only)
    return dict(adapter.dump_python(statlist.figures, mode="json", exclude_defaults=True))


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
        "figures": write_figures(statlist),
    }
