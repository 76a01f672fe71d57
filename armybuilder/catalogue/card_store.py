"""The one way that cards and factions get into a player's packs."""

import uuid
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from armybuilder.catalogue import quotas, versions
from armybuilder.catalogue.browsing import packs_for
from armybuilder.catalogue.homes import BY_PRICE, first_pack, home_id, is_exposed, unused_name
from armybuilder.catalogue.models import BUNDLED, Faction, Pack, Statlist
from armybuilder.catalogue.statlists import make_current, store, values_of
from armybuilder.players.models import Player
from armybuilder.players.quotas import Full
from rules import limits
from rules import statlist as values
from rules.statlist import OWN_PACK

Revisions = dict[tuple[str, str], list[tuple[Statlist, values.Statlist]]]


class CardStore:
    """Finds the rows for cards that came from outside, adding what the player lacks.

    It never changes a revision. It writes to another player's pack only with `supersede`, and
    only if that pack is among those `co_edited`.
    """

    def __init__(self, owner: Player, names: Mapping[uuid.UUID | None, str] | None = None) -> None:
        self.owner, self.names = owner, names or {}
        self.keeps_out_of_sight = False  # what it adds for an army is not offered in the catalogue
        self.from_download = False  # which has more room: see `Quota.check`
        packs = packs_for(owner.pk)
        self.readable = {pack.pk for pack in packs}
        self.co_edited = {pack.pk for pack in packs if pack.is_co_editor}
        self._homes: dict[uuid.UUID, Pack] = {}
        self._revisions: dict[uuid.UUID, Revisions] = {}
        self._factions: dict[values.Faction, Faction] = {}

    def home(self, wanted: uuid.UUID, *, even_co_edited: bool = False) -> Pack:
        """Locked until the transaction ends."""
        if even_co_edited and wanted in self.co_edited:
            return Pack.objects.select_for_update().get(pk=wanted)
        if wanted not in self._homes:
            pk = home_id(self.owner, wanted)
            # Friends will see this name, so "My cards" would not do.
            own = _("Pack of %s") % date_format(timezone.localdate(), "j E Y")
            name = self.names.get(wanted) or (pk == first_pack(self.owner) and own)
            if wanted == OWN_PACK:
                name = unused_name(self.owner, str(BY_PRICE))
            fields = {"name": name or _("Imported cards"), "deleted": self.keeps_out_of_sight}
            self._homes[wanted], made = Pack.objects.select_for_update().get_or_create(
                pk=pk, owner=self.owner, defaults=fields
            )
            if made:
                self._admit_pack()
        pack = self._homes[wanted]
        if pack.deleted and not self.keeps_out_of_sight:
            pack.deleted, pack.share_token, pack.edit_token = False, None, None
            pack.subscribers.clear()
            pack.editors.clear()
            pack.save()
            quotas.PACKS.admit(self.owner, from_download=self.from_download)
        return pack

    def _admit_pack(self) -> None:
        is_listed = not self.keeps_out_of_sight
        quotas.admit_pack(self.owner, is_listed=is_listed, from_download=self.from_download)

    def faction(self, faction: values.Faction, *, supersede: bool = False) -> Faction:
        if supersede or faction not in self._factions:
            self._factions[faction] = self._faction(faction, supersede, even_co_edited=supersede)
        return self._factions[faction]

    def _faction_of(
        self, card: values.Statlist, home: uuid.UUID, *, is_edit: bool
    ) -> Faction | None:
        """An edit keeps one that the pack's cards have, though it be from another editor's pack.

        One that is founded with a card of a co-edited pack goes there too.
        """
        origin, _slash, slug = card.faction.id.rpartition("/") if card.faction else ("", "", "")
        if is_edit and origin and uuid.UUID(origin) not in self.readable:
            in_use = Faction.objects.filter(
                pack=uuid.UUID(origin), slug=slug, statlists__unit__pack=home
            )
            if known := next((row for row in in_use.distinct() if row.value == card.faction), None):
                return known
        if card.faction and home in self.co_edited and origin == str(home):
            return self._faction(card.faction, False, even_co_edited=True)
        return self.faction(card.faction) if card.faction else None

    def _faction(self, faction: values.Faction, supersede: bool, even_co_edited: bool) -> Faction:
        origin, _slash, slug = faction.id.rpartition("/")
        if not origin:
            return Faction.objects.get(pack=BUNDLED, slug=slug)
        fields = {"slug": slug, **Faction.fields_of(faction)}
        usable = not supersede and uuid.UUID(origin) in self.readable
        if usable and (known := Faction.objects.filter(pack=uuid.UUID(origin), **fields).first()):
            return known
        factions = self.home(uuid.UUID(origin), even_co_edited=even_co_edited).factions
        row, _made = factions.get_or_create(**fields, defaults={"current": False})
        is_offered = factions.filter(slug=slug, current=True).exists()
        if supersede or not (is_offered or self.keeps_out_of_sight):
            factions.filter(slug=slug).update(current=False)
            factions.filter(pk=row.pk).update(current=True)
        return row

    @transaction.atomic
    def cards(self, cards: Sequence[values.Statlist], *, supersede: bool) -> list[Statlist]:
        """With `supersede` they become current; without, only those that the pack never had do."""
        placed, new, promoted = [], [], []
        for card in cards:
            if (card.pack is None or not supersede) and self.has(card):
                placed.append(card)
                continue
            wanted = (card.pack or BUNDLED) if supersede else self.pack_for(card)
            home = self.home(wanted, even_co_edited=supersede).pk
            faction = self._faction_of(
                card, home, is_edit=supersede and not self.keeps_out_of_sight
            )
            card = replace(card, pack=home, faction=faction.value if faction else None)
            siblings = self._siblings(card)
            is_new = not (siblings or self.keeps_out_of_sight)
            if supersede or (is_new and self.may_offer(card)):
                promoted.append(card)
            if not self._find(card):
                taken = {other.revision for _row, other in siblings}
                if card.revision in taken or (supersede and card.revision < max(taken, default=0)):
                    card = replace(card, revision=max(taken) + 1)
                siblings.append((Statlist(), card))  # its row is filled in below
                new.append((card, faction))
            placed.append(card)
        for (card, _faction), stored in zip(new, store(new), strict=True):
            siblings = self._siblings(card)
            siblings[:] = [(stored if other is card else row, other) for row, other in siblings]
        grown = {card.pack for card, _faction in new}
        for owner in Player.objects.filter(packs__in=grown).distinct():
            quotas.REVISIONS.admit(owner, from_download=self.from_download)
        if not supersede:
            versions.came_with_army({card.pack for card in promoted if card.pack and card.replaces})
        make_current(map(self._row, promoted))
        for pack in {card.pack for card in promoted}:
            if Statlist.objects.filter(unit__pack=pack, current=True).count() > limits.CARDS:
                raise Full(_("A pack holds at most %d cards.") % limits.CARDS)
        return [self._row(card) for card in placed]

    def may_offer(self, card: values.Statlist) -> bool:
        """A version that comes with an army is never its pack's second, nor put before others."""
        pack = Pack.objects.filter(pk=card.pack).first() if card.replaces and card.pack else None
        if pack is None or pack.deleted:
            return True
        return not (is_exposed(pack) or versions.held(pack.pk, card.edition, card.replaces))

    def has(self, card: values.Statlist) -> bool:
        """As it reads, in a pack that the player may use."""
        return (card.pack is None or card.pack in self.readable) and bool(self._find(card))

    def has_had(self, card: values.Statlist, pack: uuid.UUID) -> bool:
        """In any revision, though it may be deleted."""
        return bool(self._siblings(replace(card, pack=pack)))

    def pack_for(self, card: values.Statlist) -> uuid.UUID:
        """Of a card that comes with an army. One with only a price joins no shared pack."""
        if card.is_price_only and card.pack and card.pack != OWN_PACK:
            home = Pack.objects.filter(pk=home_id(self.owner, card.pack)).first()
            if home and is_exposed(home) and not self.has_had(card, home.pk):
                return OWN_PACK
        return card.pack or BUNDLED

    def _row(self, card: values.Statlist) -> Statlist:
        return self._find(card)[0]

    def _find(self, card: values.Statlist) -> list[Statlist]:
        """The stored revisions that read the same, the one of the same number first."""
        alike = [
            row
            for row, other in self._siblings(card)
            if other == replace(card, revision=other.revision)
        ]
        return sorted(alike, key=lambda row: row.revision != card.revision)

    def _siblings(self, card: values.Statlist) -> list[tuple[Statlist, values.Statlist]]:
        pack = card.pack or BUNDLED
        if pack not in self._revisions:
            rows = list(Statlist.objects.filter(unit__pack=pack).defer("figures"))
            parsed = values_of((row.pk, row.digest) for row in rows)
            self._revisions[pack] = defaultdict(list)
            for row in rows:
                self._revisions[pack][row.edition, parsed[row.pk].id].append((row, parsed[row.pk]))
        return self._revisions[pack][card.edition, card.id]
