"""What the builder shows of the chosen entry."""

from dataclasses import dataclass
from decimal import Decimal

from armybuilder.catalogue.browsing import Listing, card_url
from armybuilder.rosters import rows
from armybuilder.rosters.choices import Choices, choices_for
from armybuilder.rosters.remedies.adviser import Adviser
from armybuilder.rosters.remedies.moves import Advised, signed
from armybuilder.rosters.stock import Stock
from rules.army import may_field
from rules.card import Card
from rules.evaluation import Evaluation
from rules.lines import Line
from rules.printing.cards import card_of
from rules.printing.summary import tacit_discount


@dataclass(frozen=True)
class Model:
    """How many the player owns, and where it stands in the list."""

    label: str
    listed: int | None  # its card's key, if the catalogue still has it
    owned: int
    first: str  # the entries that moving its row swaps
    above: str
    below: str


@dataclass(frozen=True)
class EntryPanel:
    line: Line
    card: Card
    choices: Choices
    printed_cost: Decimal
    listing: Listing | None  # its card, if the catalogue still has it
    page: str  # of its unit
    statlist: int | None  # its card's key
    model: Model
    replacements: tuple[tuple[int, str], ...]
    problems: list[Advised]


def entry_panel(stock: Stock, result: Evaluation, adviser: Adviser, line: Line) -> EntryPanel:
    card = line.entry.statlist
    photo, owned = stock.photos.get(line.entry.ref), stock.owned.get(line.entry.ref, 0)
    newest = next((x for x in stock.switched_on if x.card.ref == line.entry.ref), None)
    listed = newest.pk if newest else None
    shown = tacit_discount(result.edition, line)
    return EntryPanel(
        line=line,
        card=card_of(result.edition, shown, photo=photo.card if photo else ""),
        choices=choices_for(result, line),
        printed_cost=result.edition.cost(line.entry).value,
        listing=newest if newest and newest.card == card else None,
        page=card_url(card) if card else "",
        statlist=listed or stock.roster.entries.get(key=line.entry.id).statlist_id,
        model=Model(line.label, listed, owned, *rows.neighbours(result, line)),
        replacements=_replacements(stock, result, line),
        problems=[each for each in adviser.problems if each[0].entry == line.entry.id],
    )


def _replacements(stock: Stock, result: Evaluation, line: Line) -> tuple[tuple[int, str], ...]:
    """Of the same kind, each with what it would do to the total."""
    found = []
    for x in stock.in_use:
        is_other = x.card.kind is line.entry.kind and x.card.ref != line.entry.ref
        if is_other and may_field(result.army.faction, x.card):
            more = result.would_pay(x.line) - line.cost.value
            found.append((more, x.pk, f"{x.label} · {signed(more)}"))
    return tuple((pk, label) for _more, pk, label in sorted(found))
