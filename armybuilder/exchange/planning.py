"""What an import will do. The preview shows this plan, and `storing` carries it out."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from armybuilder.exchange.pack_planner import plan_packs
from armybuilder.exchange.pack_plans import PackPlan
from armybuilder.exchange.sections import SECTIONS
from armybuilder.formats import roster_json
from armybuilder.formats.frozen import thaw
from armybuilder.formats.results import FrozenArmy, ImportResult
from armybuilder.players.models import Player
from armybuilder.players.quotas import Quota
from armybuilder.rosters.models import Roster
from armybuilder.rosters.quotas import ARMIES, FROZEN, check_notes
from armybuilder.rosters.reading import armies_of
from rules.army import Army
from rules.evaluation import evaluate
from rules.text import UUID_PATTERN


@dataclass(frozen=True)
class Plan:
    found: ImportResult
    packs: list[PackPlan]
    known_armies: dict[int, Roster]  # by their place in the file
    frozen: list[FrozenArmy]
    sections: dict[str, list[Any]]

    @property
    def new_places(self) -> list[int]:
        return [n for n in range(len(self.found.armies)) if n not in self.known_armies]

    @property
    def armies(self) -> list[Army]:
        return [self.found.armies[n] for n in self.new_places]

    @property
    def additions(self) -> list[tuple[Quota, int]]:
        """But for packs and cards, which `CardStore` admits once the player has chosen where."""
        counts = [(ARMIES, len(self.new_places)), (FROZEN, len(self.frozen))]
        of_sections = [(SECTIONS[name].quota, len(new)) for name, new in self.sections.items()]
        return [(quota, count) for quota, count in (*counts, *of_sections) if quota and count]

    def check_room(self, player: Player) -> None:
        """Download everything brings its armies as they were, however long their notes."""
        for army in () if self.found.is_collection else self.armies:
            check_notes(entry.note for entry in army.entries)
        for quota, count in self.additions:
            quota.check(player, count, from_download=self.found.is_collection)

    def is_as_seen(self, seen: Sequence[str]) -> bool:
        """`seen` holds the fingerprints of a preview's packs. A program may send none."""
        is_same = not seen or [each.fingerprint for each in self.packs] == list(seen)
        return is_same and all(each.is_as_asked for each in self.packs)

    @property
    def section_sizes(self) -> list[tuple[str, int]]:
        return [(str(SECTIONS[name].title), len(new)) for name, new in self.sections.items() if new]


def plan_for(player: Player, found: ImportResult, choices: Mapping[int, str]) -> Plan:
    sections = {
        name: [x for x in items if not SECTIONS[name].is_known(player, x)]
        for name, items in found.sections.items()
    }
    packs = plan_packs(player, found, choices)
    if not found.is_collection:  # one roster is imported on purpose, even twice
        return Plan(found, packs, {}, list(found.frozen), sections)
    rosters = list(player.rosters.filter(deleted_at=None).select_related("faction"))[::-1]
    known = _pair(
        map(_export, found.armies), zip(map(_export, armies_of(rosters)), rosters, strict=True)
    )
    links = (
        (roster_json.write(thaw(link.document, link.problems).then), link)  # as a file's are read
        for link in player.frozen.filter(revoked=False)
    )
    kept = _pair((each.document for each in found.frozen), links)
    frozen = [each for n, each in enumerate(found.frozen) if n not in kept]
    return Plan(found, packs, known, frozen, sections)


def _export(army: Army) -> dict[str, Any]:
    return roster_json.write(evaluate(army))


def _pair(documents: Iterable[Any], stored: Iterable[tuple[Any, Any]]) -> dict[int, Any]:
    """For each document by its place, a row of its own that reads the same."""
    spare = defaultdict(list)
    for document, row in stored:
        spare[_gist(document)].append(row)
    gists = map(_gist, documents if spare else ())
    return {n: spare[gist].pop(0) for n, gist in enumerate(gists) if spare[gist]}


def _gist(document: Mapping[str, Any]) -> bytes:
    """Without what an import may change: packs' ids and names, and the numbers of revisions."""
    cards = [{**card, "pack_name": ""} for card in document["cards"]]
    text = json.dumps({**document, "cards": cards}, sort_keys=True)
    return sha256(re.sub(rf'{UUID_PATTERN}|(?<="revision": )\d+', "", text).encode()).digest()
