"""Saving a card to a player's pack, and a pack's factions."""

import uuid
from dataclasses import asdict, replace
from functools import partial

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from armybuilder.catalogue import browsing, editing, homes, moving, versions
from armybuilder.catalogue.access import editable_pack, own_packs, visible_packs
from armybuilder.catalogue.card_store import CardStore
from armybuilder.catalogue.editing import Subject
from armybuilder.catalogue.forms import FactionForm
from armybuilder.catalogue.models import BUNDLED, Statlist, Unit
from armybuilder.catalogue.placing import placing_of
from armybuilder.catalogue.statlists import value_of
from armybuilder.formats.corrections import aliases_after
from armybuilder.players.guests import known_player, writing_player
from armybuilder.site.changes import Refused
from armybuilder.site.editions import usual_edition
from armybuilder.site.http import (
    Missing,
    idempotency_key,
    stored_key,
)
from rules import limits
from rules import statlist as values
from rules.editions import EDITIONS
from rules.printing.differences import differences
from rules.statlist import Kind


@require_http_methods(["GET", "HEAD", "POST"])
def new_card(request: HttpRequest) -> HttpResponse:
    if request.GET.get("from", "").isdecimal():
        rows = Statlist.objects.filter(unit__pack__in=visible_packs(request))
        source = get_object_or_404(rows, pk=request.GET["from"][:18])
        if not request.GET.get("correct"):
            return _edit(request, Subject(source.edition, Kind(source.kind), source))
        subject = _corrected(request, source)
        # From the site's figures, a second correction would undo the first.
        is_opening = request.method != "POST" and source.unit.pack_id == BUNDLED
        if is_opening and (own := placing_of(request, subject).overwritten):
            return redirect(f"{reverse('new-card')}?from={own.pk}&correct=1")
        return _edit(request, subject)
    edition = request.GET.get("edition", usual_edition(request).key)
    kind = request.GET.get("kind", Kind.SQUAD)
    if edition not in EDITIONS or kind not in list(Kind):
        raise Http404
    return _edit(request, Subject(edition, Kind(kind)))


def _corrected(request: HttpRequest, source: Statlist) -> Subject:
    """A card that the player may edit is corrected where it is."""
    own = browsing.current_statlists(source.edition, own_packs(request))
    row = own.filter(unit=source.moved_to_id or source.unit_id).first()
    kind = Kind((row or source).kind)
    return Subject(source.edition, kind, row or source, in_place=bool(row), correcting=True)


@require_http_methods(["GET", "HEAD", "POST"])
def edit_card(request: HttpRequest, pk: uuid.UUID, edition: str, slug: str) -> HttpResponse:
    # A tab that was opened before a move edits the card where it is now.
    if (row := moving.successor(pk, edition, slug, own_packs(request))) is None:
        pack = editable_pack(request, pk)
        rows = Statlist.objects.filter(unit__pack=pack, unit__slug=slug, edition=edition)
        row = rows.order_by("current", "revision").last()
    # Saving a card that was deleted elsewhere brings it back, so that no typing is lost.
    if row is None or not (row.current or request.method == "POST"):
        if (taken := moving.successor(pk, edition, slug, visible_packs(request)[:1])) is not None:
            return redirect(browsing.card_url(value_of(taken)))
        raise Missing(_("This card was deleted."))
    return _edit(request, Subject(edition, Kind(row.kind), row, in_place=True))


def _edit(request: HttpRequest, subject: Subject) -> HttpResponse:
    placing = placing_of(request, subject).context
    return editing.edit(request, subject, partial(_save, request, subject), placing)


def _save(request: HttpRequest, subject: Subject, card: values.Statlist) -> Statlist:
    player, old = writing_player(request), subject.card
    # A retry, or a correction on its heels, saves the same card again, not a second one.
    named = request.POST.get("card")
    mark = (stored_key(named) if named else idempotency_key(request))[:10]
    placing = placing_of(request, subject)
    names: dict[uuid.UUID | None, str] = {}
    if old and subject.in_place:
        card = replace(card, id=old.id, pack=old.pack, aliases=old.aliases)
    else:
        pack = placing.chosen.pk if placing.chosen else placing.usual
        if subject.correcting and not placing.chosen:
            names[pack] = homes.unused_name(player, str(homes.CORRECTIONS))
        aliases = old.aliases if old and old.name == card.name else ()
        if old and placing.replaces:
            aliases = aliases_after(old, card.name)
        card = replace(card, id=mark, pack=pack, aliases=aliases)
    card = replace(card, replaces=placing.replaces)
    if card.faction and not card.faction.id:
        card = replace(card, faction=replace(card.faction, id=f"{card.pack}/{mark}"))
    with transaction.atomic():
        card_store = CardStore(player, names)
        # It is locked, so that two tabs make one version.
        home = card_store.home(card.pack or BUNDLED, even_co_edited=True)
        if subject.source and subject.in_place:
            versions.refuse_a_second(subject.source, home.pk, card.replaces)
        elif held := versions.held(home.pk, card.edition, card.replaces):
            _refuse_unseen(request, held, card)
            card = replace(card, id=held.unit.slug)
        [row] = card_store.cards([card], supersede=True)
        if subject.source and not subject.in_place:
            original = (card.replaces and placing.original) or subject.source
            copy = Unit.objects.filter(pk=row.unit_id).exclude(pk=original.unit_id)
            copy.update(original=original.unit_id)
    if (
        subject.in_place
        and subject.source
        and not (subject.source.current or subject.source.moved_to_id)
    ):
        messages.info(request, _("This card had been deleted. Saving has brought it back."))
    if not subject.in_place and request.POST.get("pack") and not placing.chosen:
        message = _("You can no longer edit the pack that you chose, so the card is in “%s”.")
        messages.warning(request, message % home)
    return row


def _refuse_unseen(request: HttpRequest, held: Statlist, card: values.Statlist) -> None:
    """A version that was saved since the form was shown is not overwritten unread."""
    seen, theirs = request.POST.get("held", str(held.pk)).split(), value_of(held)
    is_this_forms = theirs.id == card.id or editing.was_saved_here(request, held)
    if str(held.pk) in seen or is_this_forms or not (changes := differences(theirs, card)):
        return
    message = _(
        "Not saved yet: this pack's version was saved elsewhere meanwhile. "
        "Saving again will change it so: %s."
    )
    words = "; ".join(f"{x.label}: {x.old} → {x.new}" for x in changes)
    raise Refused(message % Truncator(words).chars(limits.NAME * 3))


@require_http_methods(["GET", "HEAD", "POST"])
def edit_faction(request: HttpRequest, pk: uuid.UUID, slug: str = "") -> HttpResponse:
    pack = editable_pack(request, pk)
    old = get_object_or_404(pack.factions, slug=slug, current=True).value if slug else None
    initial = asdict(old) | {"name": str(old)} if old else {}
    form = FactionForm(request.POST or None, initial=initial)
    cards = browsing.cards_of_faction(own_packs(request), old.id) if old else []
    if "delete" in request.POST and not cards:
        pack.factions.filter(slug=slug).update(current=False)
        return redirect(pack)
    if form.is_valid():
        faction = form.value(
            f"{pk}/{slug or idempotency_key(request)[:10]}", old.name if old else None
        )
        with transaction.atomic():
            card_store = CardStore(known_player(request))
            card_store.faction(faction, supersede=True)
            # A faction belongs to a card's revision, so its cards get new ones.
            card_store.cards([replace(card, faction=faction) for card in cards], supersede=True)
        return redirect(pack)
    context = {"pack": pack, "form": form, "removable": old and not cards}
    return render(request, "catalogue/faction.html", context, status=422 if form.errors else 200)
