"""What an import will do. The preview shows this plan, and `storing` carries it out."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any
from uuid import UUID

from armybuilder.catalogue import browsing
from armybuilder.catalogue.card_store import home_id
from armybuilder.catalogue.models import Pack
from armybuilder.exchange.sections import SECTIONS
from armybuilder.formats import roster_json
from armybuilder.formats.card_json import write_card
from armybuilder.formats.frozen import thaw
from armybuilder.formats.results import CardSet, FrozenArmy, ImportResult
from armybuilder.players.models import Player
from armybuilder.rosters.models import Roster
from armybuilder.rosters.reading import armies_of
from rules.army import Army
from rules.evaluation import evaluate
from rules.printing.differences import Difference, differences
from rules.statlist import Statlist
from rules.text import UUID_PATTERN


@dataclass
class PackPlan:
    pack: CardSet
    target: Pack | None = None  # the player's own pack that it goes into, if that exists
    followed: Pack | None = None  # a friend's, which is used as it stands
    is_a_friends: bool = False  # but the player gets a copy
    added: list[Statlist] = field(default_factory=list)
    changed: list[tuple[Statlist, list[Difference]]] = field(default_factory=list)
    unchanged: list[Statlist] = field(default_factory=list)
    removed: dict[int, Statlist] = field(default_factory=dict)
    new_name: str = ""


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
    def section_sizes(self) -> list[tuple[str, int]]:
        return [(str(SECTIONS[name].title), len(new)) for name, new in self.sections.items() if new]


def plan_for(player: Player | None, found: ImportResult) -> Plan:
    sections = {
        name: [x for x in items if not (player and SECTIONS[name].is_known(player, x))]
        for name, items in found.sections.items()
    }
    visible = browsing.packs_for(player.pk) if player else []
    followed: dict[UUID | None, Pack] = {
        pack.pk: pack for pack in visible if player and pack.owner_id != player.pk
    }
    packs = [_pack_plan(player, pack, found, followed.get(pack.id)) for pack in found.packs]
    if not (player and found.is_collection):  # one roster is imported on purpose, even twice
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
    """Without what an import may change: packs' ids, and the numbers of revisions."""
    text = json.dumps(document, sort_keys=True)
    return sha256(re.sub(rf'{UUID_PATTERN}|(?<="revision": )\d+', "", text).encode()).digest()


def _pack_plan(
    player: Player | None, pack: CardSet, found: ImportResult, friends: Pack | None
) -> PackPlan:
    if pack.id and pack.friends_link is not None:
        offered = Pack.objects.filter(pk=pack.id, share_token=pack.friends_link, deleted=False)
        if followed := friends or offered.first():
            return PackPlan(pack, followed=followed)
    home = home_id(player, pack.id) if player and pack.id else None
    target = Pack.objects.filter(pk=home).first() if home else None
    plan = PackPlan(pack, target, is_a_friends=bool(friends) or pack.friends_link is not None)
    if target is None:
        plan.added = list(_latest(pack.cards).values())
        return plan
    stored = browsing.contents(target)
    present, cards = _latest(stored.values()), _latest(pack.cards)
    for key, card in cards.items():
        if key not in present or target.deleted:
            plan.added.append(card)
        elif _gist(write_card(card)) == _gist(write_card(present[key])):
            plan.unchanged.append(card)
        else:
            plan.changed.append((card, differences(present[key], replace(card, pack=target.pk))))
    # Only a file of packs alone is meant as their whole contents.
    if not (found.is_collection or found.armies or found.is_partial):
        plan.removed = {pk: c for pk, c in stored.items() if (c.edition, c.id) not in cards}
    plan.new_name = pack.name if pack.name != target.name else ""
    return plan


def _latest(cards: Iterable[Statlist]) -> dict[tuple[str, str], Statlist]:
    return {(card.edition, card.id): card for card in cards}
