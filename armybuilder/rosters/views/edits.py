"""One short view for each edit of a roster."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armybuilder.catalogue import browsing, owned, shelves, versions
from armybuilder.catalogue.card_store import CardStore
from armybuilder.catalogue.forms import PriceOnlyForm
from armybuilder.catalogue.models import Statlist
from armybuilder.players.quotas import Full
from armybuilder.rosters import forms
from armybuilder.rosters.access import own_roster, update_of
from armybuilder.rosters.models import Roster
from armybuilder.rosters.panels import ViewState
from armybuilder.rosters.reading import army_of
from armybuilder.rosters.views import finish
from armybuilder.rosters.views.builder import Outcome, show
from armybuilder.rosters.writer import journal, operations
from armybuilder.rosters.writer.journal import Change
from armybuilder.site.changes import Refused
from armybuilder.site.editions import remember_format, usual_formats
from armybuilder.site.http import idempotency_key, next_page, stored_key, wants_fragment
from armybuilder.site.notices import offer_undo
from rules.army import Pick
from rules.evaluation import evaluate
from rules.price_only import price_only_card
from rules.statlist import PriceOnly
from rules.text import Name

Operation = Callable[..., Change]
View = Callable[[HttpRequest, UUID], HttpResponse]
FORMAT_FIELDS = {"budget", "vehicle_discount"}
TYPED_FIELDS = {"name", "nickname", "note", "plates", "price", *FORMAT_FIELDS}


def edit(form_class: type[Form]) -> Callable[[Operation], View]:
    """An operation as a view: checks the owner and the form, applies it once, and answers."""

    def as_view(operation: Operation) -> View:
        @require_POST
        def view(request: HttpRequest, pk: UUID) -> HttpResponse:
            return _respond(request, own_roster(request, pk), form_class(request.POST), operation)

        return view

    return as_view


def _respond(
    request: HttpRequest, roster: Roster, form: Form, operation: Operation
) -> HttpResponse:
    view = ViewState.of(
        request.POST if wants_fragment(request) and not request.GET else request.GET
    )
    key, back = idempotency_key(request), next_page(request)
    try:
        if not form.is_valid():
            if set(form.errors) <= TYPED_FIELDS or isinstance(form, PriceOnlyForm):
                return show(request, roster, view, Outcome(form=form))
            raise Refused(_("The card has no such choice."))
        change = journal.apply(
            roster,
            key,
            lambda r: operation(r, **form.cleaned_data),
            typed=_is_typed(request, form),
        )
    except Refused as refusal:
        if back:
            messages.warning(request, str(refusal))
            return redirect(back)
        if isinstance(refusal, Full) and (typed := {"note", "unit_name"} & form.fields.keys()):
            form.add_error(typed.pop(), str(refusal))  # beside the text, which is kept
            return show(request, roster, view, Outcome(form=form))
        return show(request, roster, view, Outcome(refusal=str(refusal)))
    if back:
        response = _go_back(request, roster, key, change, back)
    else:
        response = _answer(request, roster, view, change)
    # From the form, since a retry changes nothing, and its first answer's cookie was lost.
    chosen = form.cleaned_data if isinstance(form, forms.SettingsForm) else change.restored
    _remember(request, response, roster, FORMAT_FIELDS.intersection(chosen))
    return response


def _remember(
    request: HttpRequest, response: HttpResponse, roster: Roster, chosen: set[str]
) -> None:
    """For the next army. Only what was chosen, as this one's limit may have been raised to fit."""
    if chosen:
        usual = usual_formats(request)[roster.edition]
        remember_format(response, replace(usual, **{x: getattr(roster, x) for x in chosen}))


def _answer(request: HttpRequest, roster: Roster, view: ViewState, change: Change) -> HttpResponse:
    view = replace(view, selected=change.select or view.selected)
    notice = change.advice or change.label
    if wants_fragment(request):
        return show(
            request, roster, view, Outcome(notice, warns=change.warns or bool(change.advice))
        )
    if notice:
        messages.info(request, notice)
    return redirect(f"{roster.get_absolute_url()}?{view.query}")


def _go_back(
    request: HttpRequest, roster: Roster, key: str, change: Change, back: str
) -> HttpResponse:
    """To the page outside the builder that made the edit. It has no Undo of its own."""
    if made := roster.edits.filter(once=key, undoable=True).first():
        text, fields = Truncator(made.label).chars(200), {"edit": str(made.pk), "next": back}
        offer_undo(request, text, reverse("edit-undo", args=[roster.pk]), fields)
    elif change.label:
        messages.info(request, change.label)
    if change.advice:
        messages.warning(request, change.advice)
    return redirect(back)


def _is_typed(request: HttpRequest, form: Form) -> bool:
    """Buttons send some of these too: a format says if it was typed, and plates if stepped."""
    fields = TYPED_FIELDS & form.cleaned_data.keys()
    if fields & FORMAT_FIELDS:
        return "typing" in request.POST
    return bool(fields) and "stepped" not in request.POST


def _offered(roster: Roster, pk: int) -> Statlist:
    if statlist := roster.current_statlists.filter(pk=pk).first():
        return statlist
    raise Refused(_("That card is no longer in the catalogue."))


@edit(forms.AddForm)
def add(roster: Roster, statlist: int, key: str) -> Change:
    return operations.add(roster, [_offered(roster, statlist)], key)


@edit(PriceOnlyForm)
def add_by_price(roster: Roster, unit: tuple[Name, PriceOnly]) -> Change:
    [row] = CardStore(roster.owner).cards([price_only_card(roster.edition, *unit)], supersede=False)
    packs = operations.use_pack(roster, row.unit.pack_id, on=True)
    change = operations.add(roster, [row])
    return replace(change, undo=change.undo + packs.undo)


@edit(forms.PriceForm)
def price(roster: Roster, entry: str, price: int | None) -> Change:
    return operations.set_price(roster, entry, price)


@edit(forms.CompletionForm)
def add_completion(roster: Roster, units: list[tuple[int, int]], stack: int) -> Change:
    return operations.add_entries(roster, finish.accepted(roster, units, stack))


@edit(forms.AddingForm)
def add_plates(roster: Roster, key: str) -> Change:
    return operations.add_plates(roster, new_key=key)


@edit(forms.CountForm)
def count(roster: Roster, entries: list[str], count: int, key: str) -> Change:
    return operations.set_count(roster, entries, count, key)


@edit(forms.EntryForm)
def duplicate(roster: Roster, entry: str) -> Change:
    return operations.duplicate(roster, entry)


@edit(forms.EntryForm)
def remove(roster: Roster, entry: str) -> Change:
    return replace(operations.remove(roster, entry), select="")


@edit(forms.EntryForm)
def up(roster: Roster, entry: str) -> Change:
    return operations.move(roster, entry, up=True)


@edit(forms.EntryForm)
def down(roster: Roster, entry: str) -> Change:
    return operations.move(roster, entry, up=False)


@edit(forms.OrderForm)
def reorder(roster: Roster, entry: str, other: str) -> Change:
    return operations.exchange_places(roster, entry, other)


@edit(forms.ReplaceForm)
def replace_unit(roster: Roster, entry: str, statlist: int) -> Change:
    return operations.replace_unit(roster, entry, _offered(roster, statlist))


@edit(forms.OwnForm)
def own(roster: Roster, statlist: int, count: int) -> Change:
    """Not a change to the army, but the builder must answer it."""
    unit = shelves.unit_for(_offered(roster, statlist), roster.owner.owned.all())
    owned.set_count(roster.owner, unit, count)
    return Change()


@edit(forms.TextsForm)
def describe(roster: Roster, entry: str, **texts: str) -> Change:
    return replace(operations.describe(roster, entry, **texts), select="")


@edit(forms.PlatesForm)
def plates(roster: Roster, entry: str, plates: int) -> Change:
    return operations.set_plates(roster, entry, plates)


@edit(forms.ChoiceForm)
def more_plates(roster: Roster, entry: str, choice: int) -> Change:
    return operations.stack_plates(roster, entry, choice)


@edit(forms.ChoiceForm)
def fit(roster: Roster, entry: str, choice: int) -> Change:
    return operations.set_fit(roster, entry, choice)


@edit(forms.ChoiceForm)
def mount(roster: Roster, entry: str, choice: int) -> Change:
    return operations.mount(roster, entry, {abs(choice)}, on=choice > 0)


@edit(forms.ItemsForm)
def unmount(roster: Roster, entry: str, items: set[int]) -> Change:
    return operations.mount(roster, entry, items, on=False)


@edit(forms.ChoiceForm)
def trooper(roster: Roster, entry: str, choice: int) -> Change:
    return operations.field_trooper(roster, entry, abs(choice), on=choice > 0)


@edit(forms.SeatForm)
def seat(roster: Roster, entry: str, seat: int, pick: Pick | None) -> Change:
    return operations.set_seat(roster, entry, seat, pick)


@edit(forms.CardForm)
def update_card(roster: Roster, statlist: int) -> Change:
    newer = _offered(roster, statlist)
    rows = roster.entries.filter(statlist__unit=newer.unit_id, removed=False)
    return operations.replace_card(roster, rows.select_related("statlist"), newer)


@edit(forms.UpdateForm)
def update_cards(roster: Roster, seen: str, only: UUID | None) -> Change:
    if (update := update_of(roster, evaluate(army_of(roster)), only)) is None:
        return Change()
    if update.fingerprint != seen:
        raise Refused(_("The army or its cards have changed. See what the update does now."))
    change = operations.update_cards(roster, update)
    off: set[UUID] = set()
    if only and update.changes_versions:  # or it would be offered those that it has just given up
        off = versions.packs_with(roster.edition, roster.owners_packs) - {only}
    packs = operations.use_packs(roster, on={*update.packs}, off=off)
    return replace(change, undo=change.undo + packs.undo, select="")


@edit(forms.CardForm)
def swap_card(roster: Roster, statlist: int) -> Change:
    """Puts the player's copy of a card in the place of its original."""
    copy = _offered(roster, statlist)
    originals = roster.entries.filter(statlist__in=browsing.forerunners(copy), removed=False)
    change = operations.replace_card(roster, originals.select_related("statlist"), copy)
    packs = operations.use_pack(roster, copy.unit.pack_id, on=True)
    return replace(change, undo=change.undo + packs.undo)


@edit(forms.PackForm)
def pack(roster: Roster, use: UUID | None, drop: UUID | None) -> Change:
    chosen = use or drop
    if chosen is None or chosen not in {pack.pk for pack in roster.owners_packs}:
        raise Refused(_("That card is no longer in the catalogue."))
    return operations.use_pack(roster, chosen, on=bool(use))


@edit(forms.SettingsForm)
def settings(roster: Roster, **fields: Any) -> Change:
    if (faction := fields.pop("faction", roster.faction.pk)) != roster.faction.pk:
        factions = browsing.current_factions(roster.owners_packs)
        if not factions.filter(pk=faction).exists():
            raise Refused(_("That faction is no longer in the catalogue."))
        fields["faction_id"] = faction
    return operations.configure(roster, **fields)


@edit(forms.LimitForm)
def raise_limit(roster: Roster, budget: Decimal | None) -> Change:
    return operations.raise_limit(roster, budget)


@edit(forms.UndoForm)
def undo(roster: Roster, edit: int | None, undoes: str) -> Change:
    if undoes:
        meant = roster.edits.filter(once=stored_key(undoes))
        changed_nothing = [] in meant.values_list("undo", flat=True)
        return Change() if changed_nothing else journal.undo(roster, meant)
    return journal.undo(roster, roster.edits.filter(pk=edit) if edit else roster.edits.all())
