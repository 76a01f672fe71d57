"""Keeping armies that come from a link or a file."""

import re
import uuid
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from armybuilder.catalogue.card_store import CardStore
from armybuilder.catalogue.homes import unused_name
from armybuilder.catalogue.models import Statlist
from armybuilder.formats.frozen import past
from armybuilder.formats.results import FrozenArmy
from armybuilder.players.models import Player
from armybuilder.rosters import quotas
from armybuilder.rosters.models import Entry, FrozenRoster, Roster
from armybuilder.rosters.writer import lifecycle
from rules import statlist as values
from rules.army import Army, Pick

CardRows = Mapping[values.Statlist, Statlist]


@transaction.atomic
def store(owner: Player, idempotency_key: str, army: Army) -> Roster:
    used = cards_of([army])
    # A version is marked by its pack's name, which the copy of that pack keeps.
    names = {card.pack: unused_name(owner, card.pack_name) for card in used if card.pack_name}
    card_store = CardStore(owner, names)
    cards, fields = store_cards(card_store, used), _fields(army, card_store)
    packs = {*lifecycle.usual_packs(owner), *packs_of_versions(army, cards)}
    roster, made = lifecycle.start(owner, idempotency_key, packs=sorted(map(str, packs)), **fields)
    if made:
        notes = (entry.note for entry in army.entries)
        quotas.check_notes(
            notes, _("The army was not copied. That takes a link to a version with shorter notes.")
        )
        _add_entries(roster, army, cards)
    return roster


def cards_of(armies: Iterable[Army]) -> list[values.Statlist]:
    """Each once. For many armies this is slow, so do it before taking the lock."""
    return list(dict.fromkeys(x.statlist for army in armies for x in army.entries if x.statlist))


def packs_of_versions(army: Army, cards: CardRows) -> set[uuid.UUID]:
    """An army uses these even if they came with it."""
    return {cards[card].unit.pack_id for card in cards_of([army]) if card.replaces}


def store_cards(card_store: CardStore, cards: Sequence[values.Statlist]) -> CardRows:
    return dict(zip(cards, card_store.cards(cards, supersede=False), strict=True))


def add_army(
    card_store: CardStore,
    army: Army,
    cards: CardRows,
    packs: Iterable[uuid.UUID],
    packs_off: Iterable[uuid.UUID] = (),
) -> Roster:
    """In the caller's transaction, after `store_cards`."""
    roster = Roster.objects.create(
        owner=card_store.owner,
        packs=sorted(map(str, packs)),
        packs_off=sorted(map(str, packs_off)),
        **_fields(army, card_store),
    )
    _add_entries(roster, army, cards)
    return roster


def add_frozen(owner: Player, frozen: FrozenArmy, roster: Roster | None) -> FrozenRoster:
    """A frozen list from a file gets a new link."""
    return FrozenRoster.objects.create(
        owner=owner,
        roster=roster,
        document=frozen.document,
        problems=frozen.problems,
        frozen_at=past(frozen.at),
        imported=True,
        language=get_language() or "en",
    )


def _fields(army: Army, card_store: CardStore) -> dict[str, Any]:
    fields = {n: getattr(army, n) for n in ("name", "edition", "budget", "vehicle_discount")}
    return fields | {"faction": card_store.faction(army.faction)}


def _add_entries(roster: Roster, army: Army, cards: CardRows) -> None:
    keys = _keys(army)
    Entry.objects.bulk_create(
        Entry(
            roster=roster,
            key=keys[entry.id],
            position=position,
            statlist=cards[entry.statlist] if entry.statlist else None,
            plates=entry.plates,
            troopers=entry.troopers,
            equipment=entry.equipment,
            crew=_picks(entry.crew, keys),
            price=entry.price,
            nickname=entry.nickname,
            note=entry.note,
        )
        for position, entry in enumerate(army.entries, 1)
    )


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
