"""Between a player's rows and files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from time import monotonic
from typing import Any
from uuid import UUID

from django.db import transaction
from django.urls import reverse

from armybuilder.catalogue import browsing, owned, versions
from armybuilder.catalogue.card_store import CardStore
from armybuilder.catalogue.homes import home_id
from armybuilder.catalogue.models import Faction, Pack, Statlist
from armybuilder.exchange.models import Import
from armybuilder.exchange.planning import Plan, plan_for
from armybuilder.exchange.sections import SECTIONS
from armybuilder.formats.results import CardSet, FrozenArmy, ImportResult
from armybuilder.players.models import Player
from armybuilder.rosters.models import Roster
from armybuilder.rosters.reading import armies_of
from armybuilder.rosters.writer import importing, lifecycle
from armybuilder.site.bulk import let_others_write
from rules import limits
from rules import statlist as values

BATCH_SECONDS = 4.0  # then an import commits what it has, to free the write lock within five


class Outdated(Exception):
    """The import would no longer do what its preview showed."""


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


def store(
    player: Player,
    idempotency_key: str,
    found: ImportResult,
    digest: str,
    choices: Mapping[int, str],
    previewed: Sequence[str],
) -> Import:
    """All or nothing, unless it outlasts a batch. `digest` tells the same file when it comes again.

    It is planned before the lock, and again if another request got to the player's imports or
    packs first.
    """
    has_begun = False
    while True:
        seen = _imports(player)
        record = player.imports.filter(once=idempotency_key).first() or Import(
            player=player, once=idempotency_key, unfinished=digest, destination=reverse("armies")
        )
        if not record.unfinished:
            return record
        has_begun, held = has_begun or bool(record.pk), _holdings(player)
        plan = plan_for(player, found, choices)
        if not (has_begun or plan.is_as_seen(previewed)):
            raise Outdated
        plan.check_room(player)
        steps = _steps(record, plan, importing.cards_of(plan.armies))
        while True:
            with transaction.atomic():
                _lock(player)
                if _imports(player) != seen or not (has_begun or _holdings(player) == held):
                    break
                _run_a_batch(steps)
                record.save()
                seen, has_begun = _imports(player), True
            if not record.unfinished:
                return record
            let_others_write()


def _lock(player: Player) -> None:
    Player.objects.select_for_update().get(pk=player.pk)


def _imports(player: Player) -> list[Any]:
    return list(player.imports.order_by("pk").values_list("pk", "unfinished", "undo"))


def _run_a_batch(steps: Iterator[None]) -> None:
    deadline = monotonic() + BATCH_SECONDS
    for _step in steps:
        if monotonic() >= deadline:
            break


def _steps(record: Import, plan: Plan, cards: list[values.Statlist]) -> Iterator[None]:
    """Carries out the plan and notes it in `record`. It yields wherever a batch may end."""
    player, found = record.player, plan.found
    for quota, count in plan.additions:
        quota.admit(player, count, from_download=found.is_collection)
    begun = player.imports.filter(unfinished=record.unfinished).first()
    # Only the last import is offered an Undo, which includes any earlier try at the same file.
    player.imports.filter(unfinished__in=["", record.unfinished]).update(undo={}, unfinished="")
    before = _holdings(player)
    for each in plan.packs:
        # A pack that is only lent stays so.
        link = each.pack and each.pack.friends_link
        if each.followed and each.followed.share_token == link and each.followed.owner != player:
            each.followed.subscribers.add(player)
    card_store = _store_packs(player, plan)
    homes = {each.pack.id: each.home for each in plan.packs if each.pack and each.pack.id}
    known = _earlier_homes(found, card_store) | homes
    rows = importing.store_cards(card_store, cards)
    for army in plan.armies:  # before `_holdings`, as a faction may bring a pack
        card_store.faction(army.faction)
    owned.absorb_refs(player, found.owned, homes)
    record.undo = undo = {
        "before": asdict(before),
        "after": asdict(_holdings(player)),
        "frozen": [],
        "sections": {name: [] for name in plan.sections},
        "earlier": begun.undo if begun else {},
        "places": dict(begun.undo["places"]) if begun else {},  # each army's, in the file
    }
    # By their places, as the player may have edited those that an earlier try brought.
    brought = player.rosters.filter(pk__in=undo["places"], deleted_at=None)
    rosters = {undo["places"][str(roster.pk)]: roster for roster in brought}
    usual = lifecycle.usual_packs(player)
    for n in sorted({*plan.new_places} - {*rosters}):
        yield
        chosen = found.pack_choices.get(n)
        if chosen is None:
            packs = {*usual, *importing.packs_of_versions(found.armies[n], rows)}
        else:
            packs = {known[pk] for pk in chosen if pk in known}
        off = {known[pk] for pk in found.packs_off.get(n, ()) if pk in known}
        rosters[n] = importing.add_army(card_store, found.armies[n], rows, packs, off)
        undo["after"]["rosters"].append(str(rosters[n].pk))
        undo["places"][str(rosters[n].pk)] = n
    by_place = plan.known_armies | rosters
    for frozen in plan.frozen:
        yield
        roster = None if frozen.army is None else by_place.get(frozen.army)
        undo["frozen"].append(importing.add_frozen(player, frozen, roster).pk)
    for name, items in plan.sections.items():
        for item in items:
            yield
            undo["sections"][name].append(SECTIONS[name].store(player, item, known))
    record.destination = _destination(found, list(rosters.values()), list(homes.values()))
    record.unfinished = ""


def _store_packs(player: Player, whole: Plan) -> CardStore:
    """Gives a store that adds no more to the catalogue, whatever else the armies need."""
    plans = [plan for plan in whole.packs if plan.has_effect]
    card_store = CardStore(player, {plan.home: plan.name for plan in plans})
    card_store.from_download = whole.found.is_collection
    card_store.co_edited.clear()  # a file never writes to another player's pack
    for plan in plans:
        pack = card_store.home(plan.home)
        versions.rename_pack(pack.pk, plan.name)
        Statlist.objects.filter(pk__in=plan.removed).update(current=False)
        if plan.target is None:  # it may be one that was deleted
            Statlist.objects.filter(unit__pack=pack).update(current=False)
            pack.factions.update(current=False)
        if plan.pack and (plan.target is None or plan.replacing):
            Pack.objects.filter(pk=pack.pk).update(came_with_army=plan.pack.came_with_army)
        elif not plan.pack and any(card.replaces for card in plan.added):
            versions.came_with_army([pack.pk])
    card_store.keeps_out_of_sight = True
    changes = [change for plan in plans for change in plan.factions]
    for change in changes:
        card_store.faction(change.new, supersede=True)
    for plan in plans:
        cards = [*plan.earlier, *plan.added, *(change.new for change in plan.changed)]
        card_store.cards(cards, supersede=True)
    card_store.cards([card for change in changes for card in change.cards], supersede=True)
    return card_store


def _earlier_homes(found: ImportResult, card_store: CardStore) -> dict[UUID, UUID]:
    """Items may name packs that came with an earlier part of the same download."""
    lists = (*found.pack_choices.values(), *found.packs_off.values())
    chosen = {pk for each in lists for pk in each}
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
def undo(player: Player, pk: int) -> list[str] | None:
    """Names what it left alone. None if it is already undone, or a later import took its place."""
    _lock(player)
    record = player.imports.filter(pk=pk).first()
    if record is None or not record.undo:
        return None
    kept = _take_back(player, record.undo)
    player.imports.filter(pk=pk).update(undo={}, unfinished="")
    return kept


def _take_back(player: Player, undo: dict[str, Any]) -> list[str]:
    """What the import changed. It leaves alone what has been changed since."""
    before, after = (_Holdings(**undo[when]) for when in ("before", "after"))
    for roster in player.rosters.filter(pk__in=after.rosters):
        lifecycle.set_deleted(roster, deleted=True)
    for link in player.frozen.filter(pk__in=undo["frozen"]):
        lifecycle.set_revoked(link, revoked=True)
    kept = []
    for name, section in reversed(SECTIONS.items()):  # a later one may rest on an earlier
        if name in undo["sections"]:
            kept += section.remove(player, undo["sections"][name]) or []
    unmoved = Statlist.objects.filter(moved_to=None)
    _put_back(unmoved, before.cards, after.cards, ("unit", "edition"))
    _put_back(Faction.objects.all(), before.factions, after.factions, ("pack", "slug"))
    in_use = _keep_what_came_since(player, before, after)
    for key, name in after.packs.items():
        if before.packs.get(key) != name:
            if key in before.packs:
                if player.packs.filter(pk=key, name=name).exists():
                    versions.rename_pack(UUID(key), before.packs[key])
            elif UUID(key) in in_use:
                kept += [pack.name for pack in player.packs.filter(pk=key, deleted=False)]
            else:
                player.packs.filter(pk=key).update(deleted=True)
    player.added_packs.remove(*Pack.objects.filter(pk__in={*after.followed} - {*before.followed}))
    for unit, count in after.owned.items():
        if before.owned.get(unit) != count:
            owned.set_count(player, int(unit), before.owned.get(unit, 0))
    if earlier := undo.get("earlier"):
        kept += _take_back(player, earlier)
    return kept


def _keep_what_came_since(player: Player, before: _Holdings, after: _Holdings) -> set[UUID]:
    """Offers again the import's factions that later cards have. Gives the packs of all such."""
    now = _holdings(player)
    cards = Statlist.objects.filter(pk__in={*now.cards} - {*before.cards})
    brought = Faction.objects.filter(pk__in={*after.factions} - {*before.factions})
    for faction in brought.filter(statlists__in=cards.filter(unit__pack__deleted=False)):
        if not faction.pack.factions.filter(slug=faction.slug, current=True).exists():
            brought.filter(pk=faction.pk).update(current=True)
            now.factions.append(faction.pk)
    factions = Faction.objects.filter(pk__in={*now.factions} - {*before.factions})
    return {*cards.values_list("unit__pack", flat=True), *factions.values_list("pack", flat=True)}


@transaction.atomic
def keep_unfinished(player: Player, pk: int) -> None:
    """Ends its notice and its Undo. If it is still running, the rest comes as a new import."""
    _lock(player)
    player.imports.filter(pk=pk).exclude(unfinished="").delete()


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
    # A lent pack's link is not theirs, and a file must not let its reader edit a co-edited one.
    links = dict(player.added_packs.values_list("pk", "share_token"))
    return ImportResult(
        packs=tuple(
            replace(
                card_set(p),
                friends_link=None if p.owner_id == player.pk else links.get(p.pk) or "",
                came_with_army=p.came_with_army,
            )
            for p in packs
        ),
        armies=tuple(armies_of(rosters)),
        pack_choices={
            index: tuple(p.pk for p in (bundled, *packs) if str(p.pk) in roster.packs)
            for index, roster in enumerate(rosters)
        },
        packs_off={
            index: tuple(p.pk for p in packs if str(p.pk) in roster.packs_off)
            for index, roster in enumerate(rosters)
        },
        frozen=tuple(
            FrozenArmy(x.document, x.problems, x.frozen_at, places.get(x.roster_id))
            for x in player.frozen.filter(revoked=False)
        ),
        owned=owned.recorded(player.pk),
        sections={name: section.write(player) for name, section in SECTIONS.items()},
    )
