"""Everything that one player has, in one file."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from armybuilder.catalogue.owned import MOST
from armybuilder.exchange import pack_json, roster_json
from armybuilder.exchange.bundled import bundle
from armybuilder.exchange.documents import check_format, explained
from armybuilder.exchange.found import CardSet, Found
from rules.army import Army
from rules.evaluation import evaluate

FORMAT, VERSION = "bronepekhota-collection", 1


class CollectionDoc(BaseModel, defer_build=True, title="Bronepekhota collection"):
    """Each item is a whole pack file or roster file. `owned` counts models by unit."""

    format: Literal["bronepekhota-collection"]
    version: Literal[1]
    packs: list[dict[str, Any]] = []
    rosters: list[dict[str, Any]] = []
    frozen: list[dict[str, Any]] = []
    owned: dict[str, Annotated[int, Field(ge=0, le=MOST)]] = {}


def read(document: Any) -> Found:
    check_format(document, FORMAT, VERSION)
    with explained():
        doc = CollectionDoc.model_validate(document)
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
    return Found(packs=tuple(packs), armies=tuple(armies), frozen=tuple(frozen), owned=doc.owned)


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
