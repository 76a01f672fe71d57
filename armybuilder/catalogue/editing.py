"""The card editor's form: its preview, its rows, and catching up with another tab."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, Protocol

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import retarget

from armybuilder.catalogue import browsing
from armybuilder.catalogue import editor_form as editor
from armybuilder.catalogue.access import visible_packs
from armybuilder.catalogue.forms import FactionForm
from armybuilder.catalogue.models import Statlist
from armybuilder.catalogue.statlists import value_of
from armybuilder.formats.bundled import shipped
from armybuilder.formats.drafts import Draft
from armybuilder.site.changes import Refused
from armybuilder.site.http import (
    render_part,
    set_lasting_cookie,
    stored_key,
)
from rules import limits
from rules import statlist as values
from rules.editions import EDITIONS
from rules.printing.cards import catalogue_card
from rules.printing.differences import differences
from rules.statlist import Kind, Source
from rules.text import DASH, Name, in_russian, storable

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
    correcting: bool = False  # from the printed card, and not for a variant of it

    @property
    def card(self) -> values.Statlist | None:
        return value_of(self.source) if self.source else None

    @property
    def may_be_price_only(self) -> bool:
        return self.card is None or self.card.is_price_only

    @property
    def is_of_a_real_card(self) -> bool:
        return self.correcting or bool(self.card and self.card.replaces)

    def named(self, typed: Name) -> Name:
        """A correction of a real card's name in one language leaves the other alone."""
        old = self.card.name if self.card and self.is_of_a_real_card else typed
        samples = (x for x in shipped().cards(self.edition) if x.source is Source.SAMPLE)
        if typed.ru != typed.en or old.ru == old.en or any(x.name == old for x in samples):
            return typed
        return replace(old, ru=typed.ru) if in_russian() else replace(old, en=typed.en)

    def first_draft(self, *, price_only: bool) -> Draft:
        if (card := self.card) is None:
            return Draft.empty(self.edition, self.kind, price_only=price_only)
        return Draft.completing(card) if card.is_price_only and not price_only else Draft.of(card)


Save = Callable[[values.Statlist], Statlist]


class Extension(Protocol):
    """What an app above adds to a player's editor."""

    beside: str  # a template that stays on the page as the form is renewed
    within: str  # one at the end of the form

    def save(self, card: values.Statlist, store: Save) -> Statlist: ...


EXTENSIONS: list[Callable[[HttpRequest, Subject], Extension | None]] = []


def edit(
    request: HttpRequest, subject: Subject, save: Save, placing: Mapping[str, Any]
) -> HttpResponse:
    """Of a player's card. `placing` is what the page needs to ask where it goes."""
    extension = next(filter(None, (offer(request, subject) for offer in EXTENSIONS)), None)

    def finish(card: values.Statlist) -> HttpResponse:
        saved = extension.save(card, save) if extension else save(card)
        response = redirect(browsing.card_url(value_of(saved)))
        set_lasting_cookie(response, SAVED_COOKIE, _receipt(request, saved))
        return response

    return show_form(request, subject, finish, {**placing, "extension": extension})


def show_form(
    request: HttpRequest,
    subject: Subject,
    finish: Callable[[values.Statlist], HttpResponse],
    more: Mapping[str, Any],
) -> HttpResponse:
    """`finish` is given the card once it is whole, and may refuse it. `more` is for the page."""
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

    typed_card = _so_far(draft, faction)
    context: dict[str, Any] = {
        "typed": typed_card,
        "preview": typed_card and catalogue_card(typed_card),
        "subject": subject,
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
            id="",
            edition=subject.edition,
            name=subject.named(built[0]),
            figures=built[1],
            faction=faction,
        )
        try:
            return finish(new)
        except Refused as error:
            failure = str(error)
    context |= more
    context |= editor.sections(draft) | {
        "fits_keyboard": bool(more.get("extension")),
        "price_only": draft.price_only,
        "editions": EDITIONS.values(),
        "kinds": list(Kind),
        "factions": factions,
        "chosen": chosen,
        "founding": founding,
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
    if was_saved_here(request, row):
        return None
    revisions = Statlist.objects.filter(Q(unit=row.unit_id) | Q(moved_to=row.unit_id))
    opened = revisions.filter(pk=base[:18]).first()
    return value_of(opened) if opened else None


def was_saved_here(request: HttpRequest, row: Statlist) -> bool:
    """By this very form, which is now correcting itself."""
    is_named = bool(request.POST.get("card"))
    return is_named and request.COOKIES.get(SAVED_COOKIE) == _receipt(request, row)


def _receipt(request: HttpRequest, row: Statlist) -> str:
    return f"{stored_key(request.POST.get('card', ''))}-{row.pk}"


def _so_far(draft: Draft, faction: values.Faction | None) -> values.Statlist | None:
    """The card for a preview: a cell that is not ready yet counts as empty."""
    built = draft.build(lenient=True)
    return built and values.Statlist(
        id="", edition=draft.edition, name=built[0], figures=built[1], faction=faction
    )
