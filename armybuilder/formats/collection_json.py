"""Everything that one player has, in one file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from annotated_types import Interval

from armybuilder.formats import pack_json, roster_json
from armybuilder.formats.bundled import bundle
from armybuilder.formats.documents import check_format, checked, explained
from armybuilder.formats.results import CardSet, ImportResult
from rules import limits
from rules.army import Army
from rules.evaluation import evaluate

FORMAT, VERSION = "bronepekhota-collection", 1


@dataclass(frozen=True, kw_only=True)
class CollectionDoc:
    """Each item is a whole pack file or roster file. `owned` counts models by unit."""

    format: Literal["bronepekhota-collection"]
    version: Literal[1]
    packs: tuple[dict[str, Any], ...] = ()
    rosters: tuple[dict[str, Any], ...] = ()
    frozen: tuple[dict[str, Any], ...] = ()
    owned: dict[str, Annotated[int, Interval(ge=0, le=limits.OWNED)]] = field(default_factory=dict)


def read(document: Any) -> ImportResult:
    check_format(document, FORMAT, VERSION)
    doc = checked(CollectionDoc, document)
    packs, armies, frozen = [], [], []
    for index, item in enumerate(doc.packs):
        with explained("packs", index):
            packs.append(pack_json.read_custom(item, bundle().factions))
    for index, item in enumerate(doc.rosters):
        with explained("rosters", index):
            armies.append(roster_json.read(item))
    for index, item in enumerate(doc.frozen):
        with explained("frozen", index):
            frozen.append(roster_json.write(evaluate(roster_json.read(item, frozen=True))))
    return ImportResult(
        packs=tuple(packs), armies=tuple(armies), frozen=tuple(frozen), owned=doc.owned
    )


def write(
    packs: Iterable[CardSet],
    armies: Iterable[Army],
    frozen: Iterable[dict[str, Any]],
    owned: Mapping[str, int],
) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "packs": [pack_json.write(pack) for pack in packs],
        "rosters": [roster_json.write(evaluate(army)) for army in armies],
        "frozen": list(frozen),
    } | ({"owned": dict(sorted(owned.items()))} if owned else {})
