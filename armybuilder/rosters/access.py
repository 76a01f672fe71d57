"""The only two ways to reach a roster: as its owner, or by a share token."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from armybuilder.catalogue import browsing, photos
from armybuilder.catalogue.models import Pack
from armybuilder.catalogue.statlists import cards_in
from armybuilder.formats.bundled import bundle
from armybuilder.formats.frozen import import_note
from armybuilder.players.guests import current_player, known_player
from armybuilder.rosters.models import FrozenRoster, Roster, RosterQuerySet
from armybuilder.rosters.reading import armies_of, army_of
from armybuilder.rosters.updates import Update, moves_in, update_for
from armybuilder.site.http import Missing, public_url
from rules.evaluation import Evaluation, evaluate
from rules.text import UUID_PATTERN


def own_roster(request: HttpRequest, pk: UUID, *, even_deleted: bool = False) -> Roster:
    roster = get_object_or_404(known_player(request).rosters.select_related("faction"), pk=pk)
    if roster.deleted_at and not even_deleted:
        raise Missing(_("This army was deleted. You can restore it in My armies."))
    return roster


def own_rosters(request: HttpRequest) -> RosterQuerySet:
    """Those not deleted, the latest first. A visitor who has never written has none."""
    player = current_player(request)
    rosters = Roster.objects.filter(owner=player) if player else Roster.objects.none()
    return rosters.filter(deleted_at=None).select_related("faction")


def update_of(roster: Roster, result: Evaluation, only: UUID | None = None) -> Update | None:
    """With `only`, no other pack's versions count, as at a tournament."""
    passed_over = _passed_over(roster, roster.owners_packs, only)
    return update_for(result, cards_in(roster.current_statlists), passed_over=passed_over)


def _passed_over(roster: Roster, packs: Sequence[Pack], only: UUID | None) -> frozenset[UUID]:
    return frozenset(x.pk for x in packs) - {only} if only else roster.passed_over(packs)


def updates_of(rosters: Sequence[Roster], only: UUID | None = None) -> dict[UUID, Update]:
    """Of those among one player's armies that have older cards."""
    editions = {roster.edition for roster in rosters}
    packs = rosters[0].owners_packs if rosters else []
    current = {key: cards_in(browsing.current_statlists(key, packs)) for key in editions}
    armies = armies_of(rosters)
    moves = moves_in(armies, (card for cards in current.values() for card in cards.values()))
    found = (
        update_for(evaluate(army), current[army.edition], moves, _passed_over(roster, packs, only))
        for roster, army in zip(rosters, armies, strict=True)
    )
    return {roster.pk: update for roster, update in zip(rosters, found, strict=True) if update}


@dataclass(frozen=True)
class ReadableArmy:
    """An army that the visitor may read."""

    result: Evaluation
    path: str  # its page; print and downloads are below it
    share_url: str = ""
    roster: Roster | None = None
    frozen: FrozenRoster | None = None
    other: Evaluation | None = None  # of a frozen army: today's verdict, or its file's

    @property
    def is_imported(self) -> bool:
        return bool(self.frozen and self.frozen.imported)

    @property
    def import_note(self) -> str:
        if not self.is_imported:
            return ""
        return import_note((self.other.total, self.other.legal) if self.other else None)

    @property
    def link_to_send(self) -> str:
        """Messengers keep a preview by its address, so an edit must change the address."""
        if not (self.roster and self.share_url):
            return self.share_url
        version = hashlib.sha256(self.roster.updated_at.isoformat().encode()).hexdigest()[:4]
        return f"{self.share_url.removesuffix('/')}-{version}/"

    @property
    def owner_id(self) -> int | None:
        source = self.frozen or self.roster
        return source.owner_id if source else None

    @property
    def older(self) -> list[str]:
        """Its bundled cards that have been corrected. A player's own are their own affair."""
        return bundle().superseded_in(self.result.army)

    def update_offered(self, request: HttpRequest) -> Update | None:
        """Only to the owner of a live army."""
        player = current_player(request)
        if not (self.roster and player and self.roster.owner_id == player.pk):
            return None
        return update_of(self.roster, self.result)

    def photo_links(self) -> dict[str, str]:
        return {ref: each.card for ref, each in photos.links(self.owner_id, self.path).items()}

    def embedded_photos(self, size: str) -> dict[str, str]:
        found = photos.pictures(self.owner_id, photos.refs_in(self.result.army), size)
        return {ref: f"data:image/jpeg;base64,{b64encode(x).decode()}" for ref, x in found.items()}

    @property
    def language(self) -> str:
        """The sharer's: a messenger's crawler asks in English whoever will read it."""
        source = self.frozen or self.roster
        return source.language if source else "en"


def open_own(request: HttpRequest, roster: Roster) -> ReadableArmy:
    """`roster` must come from `own_roster`."""
    shared = roster.share_token and public_url(request, shared_path(roster.share_token))
    return ReadableArmy(evaluate(army_of(roster)), roster.get_absolute_url(), shared or "", roster)


def open_army(request: HttpRequest, pk: UUID | None = None, token: str = "") -> ReadableArmy:
    if pk:
        return open_own(request, own_roster(request, pk))
    token = re.sub(r"-[0-9a-f]{4}$", "", token)  # a version, from `link_to_send`
    path = shared_path(token)
    shared = Roster.objects.filter(share_token=token, deleted_at=None)
    if live := shared.select_related("faction").first():
        return ReadableArmy(evaluate(army_of(live)), path, public_url(request, path), live)
    frozen = get_object_or_404(FrozenRoster, token=token, revoked=False)
    result, other = frozen.verdicts()
    return ReadableArmy(result, path, public_url(request, path), frozen=frozen, other=other)


def open_link(request: HttpRequest, text: str) -> ReadableArmy:
    """From whatever a player pastes: a share link, its token, or their own army's address."""
    if found := re.search(UUID_PATTERN, text):
        return open_army(request, UUID(found[0]))
    if found := re.search(r"(?:^|/r/)([\w-]+)(?:/|$)", text.strip(), re.ASCII):
        return open_army(request, token=found[1])
    raise Http404


def shared_path(token: str) -> str:
    return reverse("shared", args=[token])
