"""Works out what an import does to each of the player's packs."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, partial
from uuid import UUID, uuid5

from django.utils.translation import gettext as _

from armybuilder.catalogue import browsing
from armybuilder.catalogue.card_store import CardStore
from armybuilder.catalogue.homes import BY_PRICE, home_id, unused_name
from armybuilder.catalogue.models import Pack
from armybuilder.exchange.pack_plans import (
    ADD,
    NEW,
    REPLACE,
    CardChange,
    FactionChange,
    Followers,
    PackPlan,
)
from armybuilder.formats.results import CardSet, ImportResult
from armybuilder.players.models import Player
from armybuilder.rosters.writer.importing import cards_of
from rules.statlist import OWN_PACK, Faction, Statlist


def plan_packs(player: Player, found: ImportResult, choices: Mapping[int, str]) -> list[PackPlan]:
    """`choices` are by a pack's place in the file: `PackPlan.choice`, or ADD or REPLACE alone.

    Without one a pack is added to. But a file's name is too weak a reason to overwrite anything.
    """
    plans = _plan(player, found, choices)
    risky = [
        n
        for n, pack in enumerate(found.packs)
        if n not in choices and pack.is_known_by_name and plans[n].how and plans[n].overwrites
    ]
    if risky:
        plans = _plan(player, found, {**choices, **dict.fromkeys(risky, NEW)})
        for n in risky:
            plans[n].spares_namesake = True
    return plans


def _plan(player: Player, found: ImportResult, choices: Mapping[int, str]) -> list[PackPlan]:
    planner = _Planner(player, found)
    for place, pack in enumerate(found.packs):
        planner.aim(pack, choices.get(place, ADD))
    filled = [(plan, plan.pack) for plan in planner.plans if plan.pack and not plan.followed]
    for plan, pack in filled:
        planner.take_factions(plan, pack)
    for plan, pack in filled:
        planner.take_cards(plan, pack)
    # A card of a collection's army that none of its packs lists was deleted, and stays so.
    if not found.is_collection:
        # Versions first, since they know their packs' names.
        for card in sorted(cards_of(found.armies), key=lambda card: not card.pack_name):
            planner.take_from_army(card)
        for army in found.armies:
            planner.resolved(army.faction)
    planner.find_followers()
    return planner.plans


class _Planner:
    """A deleted pack counts as absent: it comes back with only what the plan lists."""

    def __init__(self, player: Player, found: ImportResult) -> None:
        self.player, self.found, self.store = player, found, CardStore(player)
        visible = browsing.packs_for(player.pk)
        self.own = {pack.pk: pack for pack in visible if pack.owner_id == player.pk}
        self.friends = {pack.pk: pack for pack in visible[1:] if pack.pk not in self.own}
        self.offered = {row.value.id: row.value for row in browsing.current_factions(visible)}
        self.home_of = cache(partial(home_id, player))
        self.plans: list[PackPlan] = []
        self.in_file: dict[UUID, PackPlan] = {}  # by their ids there
        self.namesakes: dict[Faction, Faction] = {}  # the file's, and what they stand for here
        self.taken: set[tuple[UUID | None, str, str]] = set()  # cards that are added or changed

    def aim(self, pack: CardSet, choice: str) -> None:
        assert pack.id
        friends = self.friends.get(pack.id)
        offered = Pack.objects.filter(pk=pack.id, share_token=pack.friends_link, deleted=False)
        if pack.friends_link is not None and (followed := friends or offered.first()):
            plan = PackPlan(pack, followed.pk, followed.name, followed=followed)
        else:
            home = self.home_of(pack.id)
            plan = PackPlan(pack, home, pack.name, self.own.get(home))
            plan.is_a_friends = bool(friends) or pack.friends_link is not None
            if not (self.found.is_collection or self.found.armies):
                self._choose(plan, pack, choice)
        self.plans.append(plan)
        self.in_file[pack.id] = plan

    def _choose(self, plan: PackPlan, pack: CardSet, choice: str) -> None:
        how, colon, key = choice.partition(":")
        itself = plan.itself = plan.target
        chosen = next((x for x in self.own.values() if str(x.pk) == key), None)
        if how not in (ADD, REPLACE, NEW) or (how != NEW and key and not chosen):
            how, chosen, plan.is_as_asked = ADD, None, False
        elif how != NEW and colon and not key:
            plan.unaimed, plan.is_as_asked, how = how, False, NEW
        plan.target = None if how == NEW else chosen or itself
        if plan.target is None:
            plan.how = NEW
            while plan.home in self.own:
                plan.home = self.home_of(uuid5(plan.home, NEW))
            plan.name = unused_name(self.player, pack.name)
            return
        plan.how = ADD if self.found.is_partial else how  # or a card set aside would be removed
        plan.home = plan.target.pk
        if plan.how == ADD or plan.target != itself or (chosen and pack.is_known_by_name):
            plan.name = plan.target.name

    def _plan_at(self, wanted: UUID, name: str = "") -> PackPlan:
        home = self.home_of(wanted)
        if plan := self.in_file.get(wanted) or next(
            (x for x in self.plans if x.home == home), None
        ):
            return plan
        name = str(BY_PRICE) if wanted == OWN_PACK else name or _("Imported cards")
        target = self.own.get(home)
        name = target.name if target else unused_name(self.player, name)
        self.plans.append(PackPlan(None, home, name, target))
        return self.plans[-1]

    def _placed(self, faction: Faction) -> Faction:
        if faction in self.namesakes:
            return self.namesakes[faction]
        origin, _slash, slug = faction.id.rpartition("/")
        if not origin:
            return faction
        if plan := self.in_file.get(UUID(origin)):
            return replace(faction, id=f"{plan.home}/{slug}")
        if faction.id in self.offered:
            return faction
        return replace(faction, id=f"{self.home_of(UUID(origin))}/{slug}")

    def take_factions(self, plan: PackPlan, pack: CardSet) -> None:
        """A file has a say only in the factions of its own packs."""
        own = [faction for faction in pack.factions if faction.id.startswith(f"{pack.id}/")]
        if plan.how and plan.target:
            self._match_by_name(plan, pack, own)
        for faction in own:
            self._offer(plan, self._placed(faction))

    def _match_by_name(self, plan: PackPlan, pack: CardSet, own: list[Faction]) -> None:
        """A faction whose id the pack does not know is the pack's faction of that name."""
        present = [x for x in self.offered.values() if x.id.startswith(f"{plan.home}/")]
        claimed = {self._placed(faction).id for faction in own}
        for faction in own:
            free = (x for x in present if x.id not in claimed)
            if self._placed(faction).id not in self.offered and (same := _namesake(faction, free)):
                self.namesakes[faction] = replace(faction, id=same.id, name=same.name)
                claimed.add(same.id)
        # A sheet's card may name one of the player's that has no row there.
        for faction in {card.faction for card in pack.cards if card.faction} - {*pack.factions}:
            if "/" in faction.id and (same := _namesake(faction, present)):
                self.namesakes[faction] = same

    def _offer(self, plan: PackPlan, faction: Faction) -> None:
        if (old := self.offered.get(faction.id)) != faction:
            plan.factions.append(FactionChange(old, faction))
            self.offered[faction.id] = faction

    def resolved(self, faction: Faction | None, plan: PackPlan | None = None) -> Faction | None:
        """As it will stand here. One that the player lacks is added."""
        if faction is None or "/" not in faction.id:
            return faction
        placed = self._placed(faction)
        if placed.id not in self.offered and not self.found.is_collection:
            self._offer(self._plan_at(UUID(placed.id.partition("/")[0])), placed)
        here = self.offered.get(placed.id, placed)
        if plan and here != placed:
            plan.kept_factions[placed] = here
        return here

    def take_cards(self, plan: PackPlan, pack: CardSet) -> None:
        for faction in pack.factions:
            self.resolved(faction, plan)
        stored = browsing.contents(plan.target) if plan.target else {}
        present = _latest(stored.values())
        pack = replace(pack, cards=_as_versions(pack, present))
        cards = _latest(pack.cards)
        for key, card in cards.items():
            old, new = present.get(key), self._card(card, plan)
            as_written = replace(new, faction=card.faction and self._placed(card.faction))
            if old and replace(old, revision=card.revision) in (new, as_written):
                plan.unchanged.append(old)
            else:
                self._take(plan, old, new)
        plan.earlier = [
            self._card(card, plan)
            for card in pack.cards
            if card is not cards[card.edition, card.id]
            and (plan.home, card.edition, card.id) in self.taken
        ]
        if plan.how == REPLACE:
            plan.removed = {pk: c for pk, c in stored.items() if (c.edition, c.id) not in cards}
            self.taken |= {(c.pack, c.edition, c.id) for c in plan.removed.values()}

    def _card(self, card: Statlist, plan: PackPlan) -> Statlist:
        faction, name = self.resolved(card.faction, plan), plan.name if card.replaces else ""
        return replace(card, pack=plan.home, faction=faction, pack_name=name)

    def _take(self, plan: PackPlan, old: Statlist | None, new: Statlist) -> None:
        self.taken.add((new.pack, new.edition, new.id))
        if old:
            plan.changed.append(CardChange(old, new))
        else:
            plan.added.append(new)

    def take_from_army(self, card: Statlist) -> None:
        """An army adds only the cards that their pack never had."""
        if card.pack is None or self.store.has(card):
            return
        plan = self._plan_at(self.store.pack_for(card), card.pack_name)
        is_known = plan.target and self.store.has_had(card, plan.home)
        is_known = is_known or not self.store.may_offer(replace(card, pack=plan.home))
        if not is_known and (plan.home, card.edition, card.id) not in self.taken:
            self._take(plan, None, self._card(card, plan))

    def find_followers(self) -> None:
        """A faction is part of a card, so each card of one that changes gets a new revision."""
        for change in (change for plan in self.plans for change in plan.factions):
            change.cards = [
                replace(card, faction=change.new)
                for card in browsing.cards_of_faction(self.own.values(), change.new.id)
                if card.faction != change.new
                and (card.pack, card.edition, card.id) not in self.taken
            ]
            self.taken |= {(card.pack, card.edition, card.id) for card in change.cards}
            change.packs = [
                Followers(pack.name, bool(pack.share_token or pack.edit_token), names)
                for pack in self.own.values()
                if (names := [card.name for card in change.cards if card.pack == pack.pk])
            ]
        for plan in self.plans:
            plan.unchanged = [
                c for c in plan.unchanged if (c.pack, c.edition, c.id) not in self.taken
            ]


def _as_versions(
    pack: CardSet, present: Mapping[tuple[str, str], Statlist]
) -> tuple[Statlist, ...]:
    """The file's cards. A version of a card that the pack replaces already is its next revision."""
    latest = _latest(pack.cards)
    if pack.omits_replaces:
        kept = {key: card.replaces for key, card in present.items()}
        return tuple(
            replace(card, replaces=kept.get((card.edition, card.id))) for card in pack.cards
        )
    held = {
        (x.edition, x.replaces): x.id
        for key, x in present.items()
        if x.replaces and key not in latest
    }
    ids = {
        key: held.pop((x.edition, x.replaces), x.id) if x.replaces else x.id
        for key, x in latest.items()
    }
    return tuple(replace(card, id=ids[card.edition, card.id]) for card in pack.cards)


def _namesake(faction: Faction, others: Iterable[Faction]) -> Faction | None:
    return next((other for other in others if other.name.folded & faction.name.folded), None)


def _latest(cards: Iterable[Statlist]) -> dict[tuple[str, str], Statlist]:
    return {(card.edition, card.id): card for card in cards}
