"""The builder page. Every edit answers with this same page, or with its inside for htmx."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Self
from urllib.parse import urlencode
from uuid import UUID

from django.forms import Form
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from armybuilder.catalogue import browsing, owned
from armybuilder.catalogue.forms import PriceOnlyForm
from armybuilder.catalogue.models import BUNDLED
from armybuilder.catalogue.statlists import cards_in
from armybuilder.rosters import picker
from armybuilder.rosters.access import own_roster
from armybuilder.rosters.choices import choices_for
from armybuilder.rosters.models import Roster
from armybuilder.rosters.reading import army_of
from armybuilder.rosters.updates import updates_for
from armybuilder.site.http import new_token, render_part, wants_fragment
from rules.evaluation import Evaluation, evaluate
from rules.printing.cards import card_of, catalogue_card
from rules.printing.summary import list_rows
from rules.statlist import Kind


@dataclass(frozen=True)
class ViewState:
    """What the player is looking at. It travels with each request, and is never stored."""

    selected: str = ""
    q: str = ""
    kind: str = ""
    everyone: str = ""
    own: str = ""
    sheet: str = ""  # without JavaScript: the panel that is open on a phone

    @classmethod
    def of(cls, data: QueryDict) -> Self:
        view = cls(**{name: str(data.get(name, "")) for name in cls.__dataclass_fields__})
        return replace(view, selected=str(data.get("select", view.selected)))

    @property
    def query(self) -> str:
        return urlencode({name: value for name, value in asdict(self).items() if value})


class Actions:
    """The attributes that post an edit, with or without htmx.

    `{{ do.remove }}` is for a button, `{{ do.choose_fit }}` for a button about the selected
    entry, and `{{ do.form_seat }}` for a form.
    """

    PATTERNS = {
        "form_": 'method="post" action="{0}?{1}" hx-post="{0}"',
        "choose_": 'form="choose" formaction="{0}?{1}" hx-post="{0}"',
        "": 'form="edit" formaction="{0}?{1}" hx-post="{0}"',
    }

    def __init__(self, roster: Roster, query: str) -> None:
        self.roster, self.query = roster, query
        self.known: dict[str, SafeString] = {}

    def __getitem__(self, name: str) -> SafeString:
        if name not in self.known:
            prefix = next(filter(name.startswith, ["form_", "choose_"]), "")
            url = reverse(f"edit-{name.removeprefix(prefix)}", args=[self.roster.pk])
            self.known[name] = format_html(self.PATTERNS[prefix], url, self.query)
        return self.known[name]


@require_safe
def builder(request: HttpRequest, pk: UUID) -> HttpResponse:
    return show(request, own_roster(request, pk), ViewState.of(request.GET))


def show(
    request: HttpRequest,
    roster: Roster,
    view: ViewState,
    *,
    notice: str = "",
    refusal: str = "",
    form: Form | None = None,
) -> HttpResponse:
    result = evaluate(army_of(roster))
    packs = browsing.packs_for(roster.owner_id)
    # All of them, since a card's update is offered even if its pack is switched off.
    listings = browsing.listings(cards_in(browsing.current_statlists(roster.edition, packs)))
    chosen = {pack.pk for pack in packs if str(pack.pk) in roster.packs}
    sides = {x.card.faction.id for x in listings if x.card.faction and x.card.size}
    updates = updates_for(result, listings)
    listings = [listing for listing in listings if (listing.card.pack or BUNDLED) in chosen]
    line = result.line(view.selected) or next(iter(result.lines), None)
    # An empty army opens on the catalogue, so that the first unit is one tap away.
    sheet = view.sheet or ("none" if line else "picker")
    view = replace(view, selected=line.entry.id if line else "", sheet=sheet)
    preview = next((x for x in listings if str(x.pk) == request.GET.get("preview")), None)
    factions = [
        faction
        for faction in browsing.current_factions(packs)
        if faction.pk != roster.faction.pk and (faction.pack_id != BUNDLED or faction.slug in sides)
    ]
    query = "" if wants_fragment(request) else view.query  # htmx sends the view itself
    models = owned.counts(roster.owner_id)
    pickable = [x for x in listings if x.card.ref in models] if view.own and models else listings
    context: dict[str, Any] = {
        "roster": roster,
        "result": result,
        "view": view,
        "sheet": sheet if sheet in ("picker", "entry") else "",
        "do": Actions(roster, query),
        "scope": f"{roster.pk} {query} {get_language()}",  # what cached rows also depend on
        "factions": sorted([roster.faction, *factions], key=lambda faction: faction.pk),
        "kinds": list(Kind),
        "offers": picker.offers(
            result, pickable, query=view.q, kind=view.kind, everyone=bool(view.everyone)
        ),
        "owns": bool(models),
        "problems": [(p, picker.remedies(result, p, listings)) for p in result.problems],
        "rows": _rows(result, view.selected),
        "plates": sum(entry.plates for entry in result.army.entries),
        "updates": updates,
        "packs": [(pack, pack.pk in chosen) for pack in packs],
        "can_undo": roster.edits.filter(undoable=True).exists(),
        "notice": notice,
        "mark": new_token()[:8],  # a new element, so that the same notice shows again
        "refusal": refusal,
        "errors": form.errors if form else {},
        "by_price": form if isinstance(form, PriceOnlyForm) else _by_price_form(view),
        "typed": form.data if form else {},
    }
    if preview:
        context |= {"preview": preview, "card": catalogue_card(preview.card)}
    elif line:
        card = card_of(result.edition, line)
        card_pack = line.entry.statlist and line.entry.statlist.pack
        context["original"] = next((x for x in listings if x.card is line.entry.statlist), None)
        context["editable"] = any(
            pack.owner_id == roster.owner_id and card_pack == pack.pk for pack in packs
        )
        context["printed_cost"] = result.edition.cost(line.entry).value
        context |= {"line": line, "card": card, "choices": choices_for(result, line)}
    status = 422 if form or refusal else 200
    return render_part(request, "rosters/builder.html", "builder", context, status)


def _by_price_form(view: ViewState) -> PriceOnlyForm | None:
    """Offered to whoever searches, and filled in with what they looked for."""
    initial = {"unit_name": view.q.strip(), "unit_kind": view.kind or Kind.SQUAD.value}
    return PriceOnlyForm(initial=initial) if view.q.strip() else None


def _rows(result: Evaluation, selected: str) -> list[dict[str, Any]]:
    """All that a row shows, so that the row itself can key its cached HTML."""
    faults = {p.entry: p.severity for p in sorted(result.problems, key=lambda p: p.severity)[::-1]}
    return [
        vars(row)
        | {
            "id": line.entry.id,
            "label": line.label,
            "fault": faults.get(line.entry.id, ""),
            "selected": line.entry.id == selected,
        }
        for line, row in zip(result.lines, list_rows(result), strict=True)
    ]
