"""Everything that one player has, in one file."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Annotated, Any, Literal
from uuid import UUID

from annotated_types import Interval
from django.utils.translation import gettext as _

from armybuilder.formats import frozen, pack_json, roster_json
from armybuilder.formats.bundled import bundle
from armybuilder.formats.documents import Unreadable, check_format, checked, explained
from armybuilder.formats.results import CardSet, FrozenArmy, ImportResult
from armybuilder.formats.workload import Workload
from rules import limits
from rules.army import Army
from rules.evaluation import evaluate

FORMAT, VERSION = "bronepekhota-collection", 1
Items = tuple[dict[str, Any], ...]
ItemReader = Callable[[str, Any], Any]  # takes a section's name and one of its items


@dataclass(frozen=True, kw_only=True)
class CollectionDoc:
    """Each pack, roster or frozen item is a whole file. `owned` counts models by unit."""

    format: Literal["bronepekhota-collection"]
    version: Literal[1]
    packs: Items = ()
    rosters: Items = ()
    frozen: Items = ()
    photos: Items = ()
    battles: Items = ()
    tournaments: Items = ()
    leagues: Items = ()
    suggestions: Items = ()
    confirmations: Items = ()
    owned: dict[str, Annotated[int, Interval(ge=0, le=limits.OWNED)]] = field(default_factory=dict)


# Their own apps read these.
SECTIONS = ("photos", "battles", "tournaments", "leagues", "suggestions", "confirmations")


@dataclass(frozen=True, kw_only=True)
class _Extras:
    """What a collection adds to an item."""

    friends_link: limits.Remark | None = None
    packs: tuple[UUID, ...] | None = None
    packs_off: tuple[UUID, ...] = ()
    problems: tuple[frozen.ProblemDoc, ...] | None = None
    frozen_at: frozen.Moment | None = None
    army: int | None = None


def read(parts: Iterable[Any], read_item: ItemReader | None = None) -> ImportResult:
    """A large collection comes in parts, whose lists simply follow on.

    With `read_item`, only checked values outlive their part, which bounds the memory.
    """
    packs: list[CardSet] = []
    armies: list[Army] = []
    frozen_armies: list[FrozenArmy] = []
    choices, switched_off = {}, {}
    owned: dict[str, int] = {}
    sections: dict[str, list[Any]] = {name: [] for name in SECTIONS}
    load = Workload()
    for part in parts:
        check_format(part, FORMAT, VERSION)
        doc = checked(CollectionDoc, part)
        _count(doc, load)
        for item in doc.packs:
            with explained("packs", len(packs)):
                pack = pack_json.read_custom(item, bundle().factions)
                packs.append(replace(pack, friends_link=checked(_Extras, item).friends_link))
        for item in doc.rosters:
            with explained("rosters", len(armies)):
                if (extras := checked(_Extras, item)).packs is not None:
                    choices[len(armies)] = extras.packs
                switched_off[len(armies)] = extras.packs_off
                armies.append(roster_json.read(item))
        for item in doc.frozen:
            with explained("frozen", len(frozen_armies)):
                frozen_armies.append(_read_frozen(item))
        for name, items in sections.items():
            for item in getattr(doc, name):
                with explained(name, len(items)):
                    items.append(read_item(name, item) if read_item else item)
        owned |= doc.owned
        del part, doc  # or they would be held while the next is parsed
    return ImportResult(
        packs=tuple(packs),
        armies=tuple(armies),
        frozen=tuple(frozen_armies),
        owned=owned,
        pack_choices=choices,
        packs_off=switched_off,
        sections={name: items for name, items in sections.items() if items},
        is_collection=True,
    )


def _count(doc: CollectionDoc, load: Workload) -> None:
    for name in ("packs", "rosters", "frozen", *SECTIONS):
        for item in getattr(doc, name):
            load.add(name, item)
            if load.is_too_much:
                raise too_much()


def too_much() -> Unreadable:
    message = _(
        "This is too much for one import: the limits are %(items)d armies, battles and the like, "
        "%(entries)d entries, %(cards)d cards, %(packs)d packs and factions, and %(size)d MB. "
        "If it is a zip, unpack it and import its parts in turn."
    )
    most = {
        "items": limits.COLLECTION_ITEMS,
        "entries": limits.COLLECTION_ENTRIES,
        "cards": limits.COLLECTION_CARDS,
        "packs": limits.COLLECTION_PACKS,
        "size": limits.COLLECTION_BYTES >> 20,
    }
    return Unreadable(message % most)


def _read_frozen(item: dict[str, Any]) -> FrozenArmy:
    extras = checked(_Extras, item)
    problems = None if extras.problems is None else list(map(asdict, extras.problems))
    then = frozen.thaw(item, problems).then
    if problems is None:
        problems = frozen.problems_of(then.army)
    return FrozenArmy(roster_json.write(then), problems, extras.frozen_at, extras.army)


def write(everything: ImportResult) -> dict[str, Any]:
    rosters = [roster_json.write(evaluate(army)) for army in everything.armies]
    for index, packs in everything.pack_choices.items():
        rosters[index]["packs"] = sorted(map(str, packs))
        if switched_off := everything.packs_off.get(index):
            rosters[index]["packs_off"] = sorted(map(str, switched_off))
    optional = {**everything.sections, "owned": dict(sorted(everything.owned.items()))}
    return {
        "format": FORMAT,
        "version": VERSION,
        "packs": [_with(pack_json.write(p), friends_link=p.friends_link) for p in everything.packs],
        "rosters": rosters,
        "frozen": [
            _with(x.document, problems=x.problems, frozen_at=x.at and x.at.isoformat(), army=x.army)
            for x in everything.frozen
        ],
    } | {name: value for name, value in optional.items() if value}


def _with(item: Mapping[str, Any], **extras: Any) -> dict[str, Any]:
    return {**item, **{name: value for name, value in extras.items() if value is not None}}


def in_parts(document: Mapping[str, Any], size: int) -> Iterator[bytes]:
    """Collections of about `size` bytes each, so that each can also be imported alone."""

    def packed(value: Any) -> bytes:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()

    head = {name: value for name, value in document.items() if not isinstance(value, list)}
    part: dict[str, list[Any]] = {}
    used, load, is_split = 0, Workload(), False
    for name in (name for name in document if name not in head):
        for item in document[name]:
            length = len(packed(item))
            load.add(name, item)
            # A frozen list names its army by place, which a part's own armies would confuse.
            would_mislead = is_split and name == "frozen" and "rosters" in part
            if part and (used + length > size or load.is_too_much or would_mislead):
                yield packed(head | part)
                part, used, load, is_split = {}, 0, Workload(), True
                load.add(name, item)
            part.setdefault(name, []).append(item)
            used += length
    yield packed(head | part)
