"""Keeping armies that come from a link or a file."""

import re
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language

from armybuilder.catalogue.browsing import packs_for
from armybuilder.catalogue.card_store import CardStore
from armybuilder.formats.results import FrozenArmy
from armybuilder.players.models import Player
from armybuilder.rosters.models import Entry, FrozenRoster, Roster
from armybuilder.rosters.writer import lifecycle
from armybuilder.site import bulk
from rules.army import Army, Pick
from rules.statlist import Statlist

_AS_THEY_ARE = ("plates", "troopers", "equipment", "price", "nickname", "note")


@dataclass(frozen=True)
class Arrival:
    """An army made ready for its rows. This needs no database, and so no lock."""

    army: Army
    entries: bulk.Rows  # each `statlist` is a place in the list of cards


def prepare(armies: Sequence[Army]) -> tuple[list[Arrival], list[Statlist]]:
    """Also gives their cards, each once."""
    # By identity first, as hashing a card is slow.
    seen = {id(e.statlist): e.statlist for army in armies for e in army.entries if e.statlist}
    cards: dict[Statlist, int] = {}
    places = {identity: cards.setdefault(card, len(cards)) for identity, card in seen.items()}
    return [Arrival(army, bulk.Rows(Entry, _entries(army, places))) for army in armies], list(cards)


@transaction.atomic
def store(owner: Player, idempotency_key: str, army: Army) -> Roster:
    [arrival], cards = prepare([army])
    card_store = CardStore(owner)
    statlists = _statlists(cards, card_store)
    roster, made = lifecycle.start(owner, idempotency_key, **_fields(army, card_store))
    if made:
        arrival.entries.insert(roster=roster.pk, statlist=statlists)
    return roster


def store_many(
    card_store: CardStore,
    arrivals: Mapping[str, Arrival],
    cards: Sequence[Statlist],
    packs: Mapping[str, Iterable[uuid.UUID]],
) -> list[Roster]:
    """Both mappings are by idempotency key. An army that chooses no packs gets them all."""
    owner, statlists = card_store.owner, _statlists(cards, card_store)
    rosters = [
        Roster(pk=lifecycle.roster_id(owner, key), owner=owner, **_fields(each.army, card_store))
        for key, each in arrivals.items()
    ]
    every_pack = [pack.pk for pack in packs_for(owner.pk)]
    for key, roster in zip(arrivals, rosters, strict=True):
        roster.packs = sorted(map(str, packs.get(key, every_pack)))
    Roster.objects.bulk_create(rosters)
    for roster, arrival in zip(rosters, arrivals.values(), strict=True):
        arrival.entries.insert(roster=roster.pk, statlist=statlists)
    return rosters


def keep_frozen(
    owner: Player, lists: Iterable[FrozenArmy], rosters: Mapping[int, Roster]
) -> list[FrozenRoster]:
    """Frozen lists from a file get links here. `rosters` are by their place in that file."""
    return FrozenRoster.objects.bulk_create(
        (
            FrozenRoster(
                owner=owner,
                roster=None if each.army is None else rosters.get(each.army),
                document=each.document,
                problems=each.problems,
                frozen_at=each.at or timezone.now(),
                language=get_language() or "en",
            )
            for each in lists
        ),
        batch_size=50,
    )


def _statlists(cards: Sequence[Statlist], card_store: CardStore) -> dict[int, int]:
    return {place: row.pk for place, row in enumerate(card_store.cards(cards, supersede=False))}


def _fields(army: Army, card_store: CardStore) -> dict[str, Any]:
    fields = {n: getattr(army, n) for n in ("name", "edition", "budget", "vehicle_discount")}
    return fields | {"faction": card_store.faction(army.faction)}


def _entries(army: Army, places: Mapping[int, int]) -> Iterator[dict[str, Any]]:
    keys = _keys(army)
    for position, entry in enumerate(army.entries, 1):
        yield {name: getattr(entry, name) for name in _AS_THEY_ARE} | {
            "key": keys[entry.id],
            "position": position,
            "statlist": places.get(id(entry.statlist)),
            "crew": _picks(entry.crew, keys),
            "removed": False,
        }


def _picks(crew: Sequence[Pick | None], keys: Mapping[str, str]) -> list[Any]:
    """The player's own picks, under the entries' new keys."""
    own = [pick if pick and not pick.auto and pick.entry in keys else None for pick in crew]
    return [pick and [keys[pick.entry], pick.trooper] for pick in own] if any(own) else []


def _keys(army: Army) -> dict[str, str]:
    """A file's ids are kept, unless one could not serve in a page or an address."""
    ids = [entry.id for entry in army.entries]
    if all(re.fullmatch(r"[A-Za-z0-9_-]{1,32}", entry_id) for entry_id in ids):
        return dict(zip(ids, ids, strict=True))
    return {entry_id: f"e{position}" for position, entry_id in enumerate(ids, 1)}
