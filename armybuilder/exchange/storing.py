"""Between a player's rows and files."""

from dataclasses import dataclass, field, replace
from typing import Any
from uuid import UUID

from django.db import transaction
from django.urls import reverse

from armybuilder.catalogue import browsing, owned
from armybuilder.catalogue.card_store import CardStore, home_id
from armybuilder.catalogue.models import Faction, Pack, Statlist
from armybuilder.exchange.models import Import
from armybuilder.exchange.planning import PackPlan, Plan, plan_for
from armybuilder.exchange.sections import SECTIONS
from armybuilder.formats.results import CardSet, FrozenArmy, ImportResult
from armybuilder.players.models import Player
from armybuilder.rosters.models import Roster
from armybuilder.rosters.reading import armies_of
from armybuilder.rosters.writer import importing, lifecycle
from rules import limits
from rules import statlist as values


@dataclass
class _Holdings:
    """As much of what a player has as an import can change."""

    packs: dict[str, str]  # names, by id
    followed: list[str]
    cards: list[int]
    factions: list[int]
    owned: dict[str, int]
    rosters: list[str] = field(default_factory=list)  # only those that it made


def _holdings(player: Player) -> _Holdings:
    cards = Statlist.objects.filter(unit__pack__owner=player, current=True)
    factions = Faction.objects.filter(pack__owner=player, current=True)
    return _Holdings(
        packs={str(pack.pk): pack.name for pack in player.packs.filter(deleted=False)},
        followed=[str(pack.pk) for pack in player.added_packs.all()],
        cards=list(cards.values_list("pk", flat=True)),
        factions=list(factions.values_list("pk", flat=True)),
        owned={str(unit): count for unit, count in player.owned.values_list("unit", "count")},
    )


def store(player: Player, idempotency_key: str, found: ImportResult) -> Import:
    """All or nothing. It is planned before the lock, and again if another import got in first."""
    while True:
        last = player.imports.order_by("pk").last()
        if done := player.imports.filter(once=idempotency_key).first():
            return done
        plan = plan_for(player, found)
        armies, cards = importing.prepare(plan.armies)
        with transaction.atomic():
            Player.objects.select_for_update().get(pk=player.pk)
            if player.imports.order_by("pk").last() == last:
                return _carry_out(player, idempotency_key, plan, armies, cards)


def _carry_out(
    player: Player,
    idempotency_key: str,
    plan: Plan,
    armies: list[importing.Arrival],
    cards: list[values.Statlist],
) -> Import:
    found, before = plan.found, _holdings(player)
    for each in plan.packs:
        if each.followed and each.followed.owner_id != player.pk:
            each.followed.subscribers.add(player)
    card_store = CardStore(player, {pack.id: pack.name for pack in found.packs})
    homes = _store_packs(plan.packs, card_store)
    # An army's card that no pack of a collection lists was deleted, and must not come back.
    card_store.keeps_out_of_sight = found.is_collection
    keys = {n: f"{idempotency_key}:{n}" for n in plan.new_places}
    known = _earlier_homes(found, card_store) | homes
    choices = {
        keys[n]: [known[pk] for pk in chosen if pk in known]
        for n, chosen in found.pack_choices.items()
        if n in keys
    }
    by_key = dict(zip(keys.values(), armies, strict=True))
    rosters = dict(zip(keys, importing.store_many(card_store, by_key, cards, choices), strict=True))
    links = importing.keep_frozen(player, plan.frozen, plan.known_armies | rosters)
    owned.absorb_refs(player, found.owned, homes)
    Import.objects.filter(player=player).update(undo={})  # only the last is offered
    undo = {
        "before": vars(before),
        "after": vars(replace(_holdings(player), rosters=[str(r.pk) for r in rosters.values()])),
        "frozen": [link.pk for link in links],
        "sections": {
            name: [SECTIONS[name].store(player, item, known) for item in items]
            for name, items in plan.sections.items()
        },
    }
    destination = _destination(found, list(rosters.values()), list(homes.values()))
    return Import.objects.create(
        player=player, once=idempotency_key, destination=destination, undo=undo
    )


def _store_packs(plans: list[PackPlan], card_store: CardStore) -> dict[UUID, UUID]:
    """Gives each pack's id here, by its id in the file."""
    homes = {
        plan.pack.id: (plan.followed or card_store.home(plan.pack.id)).pk
        for plan in plans
        if plan.pack.id
    }
    plans = [plan for plan in plans if not plan.followed]
    for plan in plans:
        for faction in plan.pack.factions:
            card_store.faction(faction, supersede=True)
    for plan in plans:
        Statlist.objects.filter(pk__in=plan.removed).update(current=False)
        card_store.cards(plan.pack.cards, supersede=True)
        if plan.target and plan.new_name:
            Pack.objects.filter(pk=plan.target.pk).update(name=plan.new_name)
    return homes


def _earlier_homes(found: ImportResult, card_store: CardStore) -> dict[UUID, UUID]:
    """Items may name packs that came with an earlier part of the same download."""
    chosen = {pk for each in found.pack_choices.values() for pk in each}
    homes = {pk: pk for pk in card_store.readable}
    for pack in Pack.objects.filter(pk__in=[*chosen - {*homes}][: limits.COLLECTION_PACKS]):
        if (home := home_id(card_store.owner, pack.pk)) in card_store.readable:
            homes[pack.pk] = home
    return homes


def _destination(found: ImportResult, rosters: list[Roster], packs: list[UUID]) -> str:
    if len(rosters) == 1 and not found.is_collection:
        return rosters[0].get_absolute_url()
    if rosters or found.is_collection or not packs:
        return reverse("armies")
    return reverse("pack", args=packs) if len(packs) == 1 else reverse("packs")


@transaction.atomic
def undo(player: Player, pk: int) -> None:
    """Takes back what the import changed, and leaves alone what has been changed since."""
    record = Import.objects.select_for_update().filter(player=player, pk=pk).first()
    if record is None or not record.undo:
        return
    before, after = (_Holdings(**record.undo[when]) for when in ("before", "after"))
    for roster in player.rosters.filter(pk__in=after.rosters):
        lifecycle.set_deleted(roster, deleted=True)
    for link in player.frozen.filter(pk__in=record.undo["frozen"]):
        lifecycle.set_revoked(link, revoked=True)
    for name, keys in record.undo["sections"].items():
        SECTIONS[name].remove(player, keys)
    _put_back(Statlist.objects.all(), before.cards, after.cards, ("unit", "edition"))
    _put_back(Faction.objects.all(), before.factions, after.factions, ("pack", "slug"))
    for key, name in after.packs.items():
        if before.packs.get(key) != name:
            change = {"name": before.packs[key]} if key in before.packs else {"deleted": True}
            player.packs.filter(pk=key).update(**change)
    player.added_packs.remove(*Pack.objects.filter(pk__in={*after.followed} - {*before.followed}))
    for unit, count in after.owned.items():
        if before.owned.get(unit) != count:
            owned.set_count(player, int(unit), before.owned.get(unit, 0))
    record.undo = {}
    record.save()


def _put_back(rows: Any, before: list[int], after: list[int], identity: tuple[str, str]) -> None:
    rows.filter(pk__in={*after} - {*before}).update(current=False)
    for pk, *same in rows.filter(pk__in={*before} - {*after}).values_list("pk", *identity):
        if not rows.filter(current=True, **dict(zip(identity, same, strict=True))).exists():
            rows.filter(pk=pk).update(current=True)


def card_set(pack: Pack) -> CardSet:
    factions = tuple(faction.value for faction in browsing.current_factions([pack]))
    return CardSet(pack.pk, pack.name, factions, tuple(browsing.contents(pack).values()))


def everything_of(player: Player) -> ImportResult:
    rosters = list(player.rosters.filter(deleted_at=None).select_related("faction"))[::-1]
    places: dict[UUID | None, int] = {roster.pk: index for index, roster in enumerate(rosters)}
    bundled, *packs = browsing.packs_for(player.pk)
    return ImportResult(
        packs=tuple(
            replace(
                card_set(p), friends_link=None if p.owner_id == player.pk else p.share_token or ""
            )
            for p in packs
        ),
        armies=tuple(armies_of(rosters)),
        pack_choices={
            index: tuple(p.pk for p in (bundled, *packs) if str(p.pk) in roster.packs)
            for index, roster in enumerate(rosters)
        },
        frozen=tuple(
            FrozenArmy(x.document, x.problems, x.frozen_at, places.get(x.roster_id))
            for x in player.frozen.filter(revoked=False)
        ),
        owned=owned.counts(player.pk),
        sections={name: section.write(player) for name, section in SECTIONS.items()},
    )
