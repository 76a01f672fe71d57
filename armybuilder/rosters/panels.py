"""What each part of the builder shows, ready for its template."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from decimal import Decimal
from typing import NamedTuple, Self
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse

from armybuilder.catalogue import browsing
from armybuilder.catalogue.forms import PriceOnlyForm
from armybuilder.catalogue.models import BUNDLED, Pack
from armybuilder.formats.typed_list.choosing import PLATES_NAMES
from armybuilder.formats.unrecorded import unrecorded_like
from armybuilder.rosters import picker, rows, tally
from armybuilder.rosters.models import Edit
from armybuilder.rosters.remedies.adviser import Adviser
from armybuilder.rosters.remedies.moves import Advised
from armybuilder.rosters.stock import Stock
from armybuilder.rosters.successors import Successors
from armybuilder.rosters.updates import Contest, Update, contests_in, moves_in, update_for
from rules import statlist as values
from rules.card import Stat
from rules.evaluation import Evaluation
from rules.search import finds
from rules.statlist import Kind


@dataclass(frozen=True)
class ViewState:
    """What the player is looking at. It travels with each request, and is never stored."""

    selected: str = ""
    q: str = ""
    kind: str = ""
    everyone: str = ""
    own: str = ""
    fits: str = ""
    by_name: str = ""
    sheet: str = ""  # without JavaScript: the panel that is open on a phone

    @classmethod
    def of(cls, data: QueryDict) -> Self:
        view = cls(**{name: str(data.get(name, "")) for name in cls.__dataclass_fields__})
        return replace(view, selected=str(data.get("select", view.selected)))

    @property
    def filters(self) -> Self:
        return replace(self, selected="", q="", sheet="")

    @property
    def query(self) -> str:
        return urlencode({name: value for name, value in asdict(self).items() if value})


class Address(NamedTuple):
    """Where the builder's links and forms lead."""

    pk: str
    url: str
    query: str

    @property
    def edit(self) -> "_Edits":
        return _Edits(self)


@dataclass
class _Edits:
    """For templates: `{{ at.edit.remove }}`."""

    at: Address

    def __getitem__(self, name: str) -> str:
        return reverse(f"edit-{name}", args=[self.at.pk]) + f"?{self.at.query}"


@dataclass(frozen=True)
class Catalogue:
    sections: list[picker.Section]
    figures: Mapping[int | str, tally.Json]
    shows_plates: bool
    plates_taken: int

    @property
    def is_empty(self) -> bool:
        return not (self.shows_plates or any(section.is_shown for section in self.sections))


@dataclass(frozen=True)
class PickerPanel:
    version: str
    catalogue: Catalogue | None  # None if the page has this version already
    packs: list[tuple[Pack, bool]]  # and whether each is in use
    elsewhere: list[tuple[Pack, list[str]]]  # names found in packs that are switched off
    owns_models: bool
    by_price: PriceOnlyForm | None
    hints: list[str]
    is_found: bool  # what was sought, whatever the filters
    kinds: Sequence[Kind] = tuple(Kind)


def picker_panel(
    stock: Stock, result: Evaluation, view: ViewState, by_price: PriceOnlyForm | None, held: str
) -> PickerPanel:
    """`held` is the version of the catalogue that the page has."""
    version = picker.version(result, stock.in_use, stock.photos)
    unrecorded, sought = unrecorded_like(result.edition, view.q), view.q.strip()
    if by_price is None and sought:
        name = str(unrecorded[0]) if len(unrecorded) == 1 else sought
        initial = {"unit_name": name, "unit_kind": view.kind or Kind.SQUAD.value}
        by_price = PriceOnlyForm(initial=initial)
    return PickerPanel(
        version=version,
        catalogue=None if held == version else _catalogue(stock, result, view),
        packs=[(pack, pack.pk in stock.packs_in_use) for pack in stock.packs],
        elsewhere=_found_elsewhere(stock, view.q) if sought else [],
        owns_models=bool(stock.owned),
        by_price=by_price,
        hints=browsing.search_hints(result.edition, view.q, (x.card for x in stock.in_use)),
        is_found=bool(sought) and any(x.card.matches(sought) for x in stock.in_use),
    )


def _catalogue(stock: Stock, result: Evaluation, view: ViewState) -> Catalogue:
    ticks = map(bool, (view.everyone, view.fits, view.by_name, view.own))
    filters = picker.Filters(view.q, view.kind, *ticks)
    return Catalogue(
        sections=picker.sections(result, stock.in_use, filters, stock.owned, stock.photos),
        figures=picker.figures(result, stock.in_use, stock.photos),
        shows_plates=result.edition.has_plates and not view.kind and finds(view.q, PLATES_NAMES),
        plates_taken=sum(entry.plates for entry in result.army.entries),
    )


def _found_elsewhere(stock: Stock, query: str) -> list[tuple[Pack, list[str]]]:
    found = []
    for pack in (pack for pack in stock.packs if pack.pk not in stock.packs_in_use):
        cards = (x.card for x in stock.everything if (x.card.pack or BUNDLED) == pack.pk)
        if names := [str(card.name) for card in cards if card.matches(query)]:
            found.append((pack, names[:5]))
    return found


@dataclass(frozen=True)
class Head:
    """The army's name and terms."""

    name: str
    faction: values.Faction
    faction_id: int
    factions: tuple[tuple[int, str], ...]
    budget: Decimal | None
    vehicle_discount: int
    edition: str
    budgets: tuple[int, ...]
    offers_discount: bool
    discounts: tuple[int, ...]
    has_battles: bool

    @property
    def has_budget(self) -> bool:
        return self.budget is not None


def _head(stock: Stock, result: Evaluation) -> Head:
    army, edition = result.army, result.edition
    return Head(
        name=army.name,
        faction=army.faction,
        faction_id=stock.roster.faction_id,
        factions=tuple((pk, str(faction)) for pk, faction in stock.sides.items()),
        budget=army.budget,
        vehicle_discount=army.vehicle_discount,
        edition=edition.key,
        budgets=edition.budgets,
        offers_discount=edition.offers_discount,
        discounts=edition.discounts,
        has_battles=edition.has_battles,
    )


@dataclass(frozen=True)
class ListPanel:
    head: Head
    sections: list[rows.Section]
    problems: list[Advised]
    shortages: list[Advised]  # of models that the player owns
    facts: Sequence[Stat]  # but for the discount, which the head states
    update: Update | None
    contests: list[Contest]
    undoable: list[Edit]  # those that Undo would take back, in turn
    tally: tally.Json


def list_panel(stock: Stock, result: Evaluation, adviser: Adviser, selected: str) -> ListPanel:
    edits = tally.recent_edits(stock.roster)
    # All of them, since a card's next revision is offered even if its pack is switched off.
    current = {x.pk: x.card for x in stock.everything}
    moves = moves_in([result.army], current.values())
    passed_over = stock.roster.passed_over(stock.packs)
    return ListPanel(
        head=_head(stock, result),
        sections=rows.sections(result, selected, stock.owned, stock.photos),
        problems=adviser.problems,
        shortages=list(adviser.shortages()),
        facts=result.edition.army_facts(result.total),
        update=update_for(result, current, moves, passed_over),
        contests=contests_in(result.army, Successors(current, moves, passed_over)),
        undoable=tally.undoable(edits),
        tally=tally.army(stock.roster, result, edits, stock.owned, stock.photos),
    )
