"""The card editor, and a pack's factions."""

import uuid
from copy import deepcopy
from dataclasses import asdict, dataclass, replace
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.http import retarget

from armybuilder.catalogue import browsing, moving
from armybuilder.catalogue import editor_form as editor
from armybuilder.catalogue.access import own_pack, own_packs, visible_packs
from armybuilder.catalogue.card_store import CardStore, PackFull
from armybuilder.catalogue.forms import FactionForm
from armybuilder.catalogue.homes import first_pack
from armybuilder.catalogue.models import Statlist, Unit
from armybuilder.catalogue.statlists import value_of
from armybuilder.formats.drafts import Draft
from armybuilder.players.guests import current_player, known_player, writing_player
from armybuilder.site.editions import usual_edition
from armybuilder.site.http import (
    Missing,
    idempotency_key,
    render_part,
    set_lasting_cookie,
    stored_key,
)
from rules import limits
from rules import statlist as values
from rules.editions import EDITIONS
from rules.printing.cards import catalogue_card
from rules.printing.differences import differences
from rules.statlist import Kind
from rules.text import DASH, storable

NEW_FACTION = "new"
# Names the form that saved a card last, so that its own correction is not taken for another tab's.
SAVED_COOKIE = "armybuilder_saved"


@dataclass(frozen=True)
class Subject:
    """What is being edited: a card of the player's, a copy of any card, or a new one."""

    edition: str
    kind: Kind
    source: Statlist | None = None
    in_place: bool = False

    @property
    def card(self) -> values.Statlist | None:
        return value_of(self.source) if self.source else None

    @property
    def may_be_price_only(self) -> bool:
        return self.card is None or self.card.is_price_only

    def first_draft(self, *, price_only: bool) -> Draft:
        if (card := self.card) is None:
            return Draft.empty(self.edition, self.kind, price_only=price_only)
        return Draft.completing(card) if card.is_price_only and not price_only else Draft.of(card)


@require_http_methods(["GET", "HEAD", "POST"])
def new_card(request: HttpRequest) -> HttpResponse:
    if request.GET.get("from", "").isdecimal():
        rows = Statlist.objects.filter(unit__pack__in=visible_packs(request))
        source = get_object_or_404(rows, pk=request.GET["from"][:18])
        return _edit(request, Subject(source.edition, Kind(source.kind), source))
    edition = request.GET.get("edition", usual_edition(request).key)
    kind = request.GET.get("kind", Kind.SQUAD)
    if edition not in EDITIONS or kind not in list(Kind):
        raise Http404
    return _edit(request, Subject(edition, Kind(kind)))


@require_http_methods(["GET", "HEAD", "POST"])
def edit_card(request: HttpRequest, pk: uuid.UUID, edition: str, slug: str) -> HttpResponse:
    # A tab that was opened before a move edits the card where it is now.
    if (row := moving.successor(pk, edition, slug, own_packs(request))) is None:
        rows = Statlist.objects.filter(
            unit__pack=own_pack(request, pk), unit__slug=slug, edition=edition
        )
        row = rows.order_by("current", "revision").last()
    # Saving a card that was deleted elsewhere brings it back, so that no typing is lost.
    if row is None or not (row.current or request.method == "POST"):
        raise Missing(_("This card was deleted."))
    return _edit(request, Subject(edition, Kind(row.kind), row, in_place=True))


def _edit(request: HttpRequest, subject: Subject) -> HttpResponse:
    card, command = subject.card, request.POST.get("do", "save")
    factions = {f.value.id: f.value for f in browsing.current_factions(visible_packs(request))}
    if card and card.faction:
        factions.setdefault(card.faction.id, card.faction)
    draft = subject.first_draft(price_only=bool(request.GET.get("price_only")))
    if card is None:
        draft.head["name"] = storable(request.GET.get("name", ""))[: limits.NAME]
    base, clashes, news = request.POST.get("base", ""), False, ""
    if request.method == "POST":
        shape, chosen = draft, request.POST.get("faction", "")
        draft = editor.read_form(request.POST, shape)
        editor.reshape(draft, command)
        is_from_another = request.POST.get("at", "") not in ("", request.get_full_path())
        if command == "switch" or (command == "show" and is_from_another):
            editor.carry_over(draft, shape)
        # A restored draft catches up as it is shown, or it would show one figure and save another.
        if command in ("save", "show") and (opened := _revision_opened(request, subject)) and card:
            typed, theirs = _outcome(draft, chosen), _laid_over(draft, chosen, opened, card)
            clashes, base = not draft.catch_up(Draft.of(opened), Draft.of(card)), ""
            chosen = _faction_id(card) if chosen == _faction_id(opened) else chosen
            news = "" if typed == _outcome(draft, chosen) == theirs else _news(opened, card)
    else:
        chosen = _faction_id(card)
    founding = FactionForm(request.POST if chosen == NEW_FACTION else None, prefix="faction")
    faction = founding.value("") if founding.is_valid() else factions.get(chosen)

    context: dict[str, Any] = {
        "preview": _preview(draft, faction),
        "waiting": list(draft.errors.values()),
    }
    if command == "preview":
        if context["preview"]:
            return render(request, "catalogue/editor.html#preview", context)
        return retarget(render(request, "catalogue/editor.html#waiting", context), "#waiting")
    draft.errors = {}
    saving = request.method == "POST" and command == "save"
    failure = _("Not saved. Mend what is marked below.")
    if clashes:
        failure = _("This card's rows were changed in another tab. Save again to replace them.")
    elif news:
        failure = _("Not saved yet. Check the card, then save again.")
    if saving and (built := draft.build()) and not (founding.errors or clashes or news):
        new = values.Statlist(
            id="", edition=subject.edition, name=built[0], figures=built[1], faction=faction
        )
        try:
            saved = _save(request, subject, new)
        except PackFull as error:
            failure = str(error)
        else:
            response = redirect(browsing.card_url(value_of(saved)))
            set_lasting_cookie(response, SAVED_COOKIE, _receipt(request, saved))
            return response
    packs, player = own_packs(request), current_player(request)
    first = next((pack.pk for pack in packs if player and pack.pk == first_pack(player)), None)
    context |= editor.sections(draft) | {
        "subject": subject,
        "price_only": draft.price_only,
        "editions": EDITIONS.values(),
        "kinds": list(Kind),
        "factions": factions,
        "chosen": chosen,
        "founding": founding,
        "packs": packs,
        "pack": (request.POST or request.GET).get("pack", str(first or "")),
        "has_first_pack": first is not None,
        "failed": (saving or clashes) and failure,
        "news": news,
        "base": base or (subject.source.pk if subject.source else ""),
    }
    return render_part(request, "catalogue/editor.html", "form", context, 422 if saving else 200)


def _outcome(draft: Draft, faction: str) -> object:
    """What saving would store; or, if the draft is unfinished, all that it says."""
    return deepcopy(draft).build() or deepcopy(draft), faction


def _laid_over(
    draft: Draft, faction: str, opened: values.Statlist, card: values.Statlist
) -> object:
    """The outcome if the other tab won wherever both have changed a field."""
    theirs, is_same_faction = Draft.of(card), _faction_id(card) == _faction_id(opened)
    theirs.catch_up(Draft.of(opened), draft)
    return _outcome(theirs, faction if is_same_faction else _faction_id(card))


def _news(opened: values.Statlist, card: values.Statlist) -> str:
    changes = (f"{x.label}: {x.old} → {x.new}" for x in differences(opened, card))
    message = _("This card was changed meanwhile (%s). That stands wherever you changed nothing.")
    return message % ("; ".join(changes)[: limits.NAME * 3] or DASH)


def _faction_id(card: values.Statlist | None) -> str:
    return card.faction.id if card and card.faction else ""


def _revision_opened(request: HttpRequest, subject: Subject) -> values.Statlist | None:
    """The one that this form began from, if another form has saved the card since."""
    base, row = request.POST.get("base", ""), subject.source
    if not (row and subject.in_place and base.isdecimal() and base != str(row.pk)):
        return None
    if request.POST.get("card") and request.COOKIES.get(SAVED_COOKIE) == _receipt(request, row):
        return None
    revisions = Statlist.objects.filter(Q(unit=row.unit_id) | Q(moved_to=row.unit_id))
    opened = revisions.filter(pk=base[:18]).first()
    return value_of(opened) if opened else None


def _receipt(request: HttpRequest, row: Statlist) -> str:
    return f"{stored_key(request.POST.get('card', ''))}-{row.pk}"


def _preview(draft: Draft, faction: values.Faction | None) -> Any:
    built = draft.build(lenient=True)
    return built and catalogue_card(
        values.Statlist(
            id="", edition=draft.edition, name=built[0], figures=built[1], faction=faction
        )
    )


def _save(request: HttpRequest, subject: Subject, card: values.Statlist) -> Statlist:
    player, old = writing_player(request), subject.card
    # A retry, or a correction on its heels, saves the same card again, not a second one.
    named = request.POST.get("card")
    mark = (stored_key(named) if named else idempotency_key(request))[:10]
    if old and subject.in_place:
        card = replace(card, id=old.id, pack=old.pack, aliases=old.aliases)
    else:
        packs = {str(pack.pk): pack.pk for pack in own_packs(request)}
        pack = packs.get(request.POST.get("pack", ""), first_pack(player))
        aliases = old.aliases if old and old.name == card.name else ()
        card = replace(card, id=mark, pack=pack, aliases=aliases)
    if card.faction and not card.faction.id:
        card = replace(card, faction=replace(card.faction, id=f"{card.pack}/{mark}"))
    with transaction.atomic():
        [row] = CardStore(player).cards([card], supersede=True)
        if subject.source and not subject.in_place:
            Unit.objects.filter(pk=row.unit_id).update(original=subject.source.unit_id)
    if subject.in_place and subject.source and not subject.source.current:
        messages.info(request, _("This card had been deleted. Saving has brought it back."))
    return row


@require_http_methods(["GET", "HEAD", "POST"])
def edit_faction(request: HttpRequest, pk: uuid.UUID, slug: str = "") -> HttpResponse:
    pack = own_pack(request, pk)
    old = get_object_or_404(pack.factions, slug=slug, current=True).value if slug else None
    initial = asdict(old) | {"name": str(old)} if old else {}
    form = FactionForm(request.POST or None, initial=initial)
    cards = browsing.cards_of_faction(known_player(request).pk, old.id) if old else []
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
