"""The edits that may mend a problem: each as its button, and as the army that it would make."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from armybuilder.catalogue.browsing import Listing
from armybuilder.rosters import updates
from armybuilder.rosters.replacing import with_card, with_entry
from rules.army import Army, Entry, may_field
from rules.evaluation import Evaluation
from rules.lines import Line
from rules.pricing import price_of
from rules.problems import Problem
from rules.statlist import Faction, Kind
from rules.text import number, plain_number


class Remedy(NamedTuple):
    words: str
    icon: str
    route: str = ""  # of an edit, which is sent these fields
    fields: tuple[tuple[str, str], ...] = ()
    url: str = ""  # of a page, if no edit can do it
    price: str = ""  # what it does to the total
    warning: str = ""  # what else it would break


Advised = tuple[Problem, tuple[Remedy, ...]]


@dataclass(frozen=True)
class Move:
    remedy: Remedy
    after: Callable[[], Army]  # most moves are never tried
    more: Decimal = Decimal(0)  # than the army costs now
    is_safe: bool = False  # it can break nothing but the limit, so it needs no trial


def signed(points: Decimal) -> str:
    return f"{'−' if points < 0 else '+'}{number(abs(points))}"


def _edit(words: str, icon: str, route: str, **fields: object) -> Remedy:
    return Remedy(words, icon, route, tuple((name, str(value)) for name, value in fields.items()))


def recruit(result: Evaluation, listing: Listing) -> Move:
    army = result.army
    new = army.at_own_price(Entry(id="", statlist=listing.card))
    return Move(
        _edit(_("Recruit: %s") % listing.label, "plus", "add", statlist=listing.pk),
        lambda: replace(army, entries=(*army.entries, new)),
        result.would_pay(listing.line),
        is_safe=may_field(army.faction, listing.card),
    )


def swap(result: Evaluation, line: Line, listing: Listing) -> Move:
    words = f"{line.label} → {listing.label}"
    return Move(
        _edit(words, "swap", "replace", entry=line.entry.id, statlist=listing.pk),
        lambda: with_card(result.army, line.entry, listing.card),
        result.would_pay(listing.line) - line.cost.value,
    )


def remove(result: Evaluation, lines: Sequence[Line]) -> Move:
    army, keys = result.army, [line.entry.id for line in lines]
    counts = Counter(line.entry.name for line in lines)
    names = {x.entry.name: x.label for x in lines} | {
        name: f"{name} ×{count}" for name, count in counts.items() if count > 1
    }
    words = _("Remove: %(units)s") % {"units": ", ".join(names.values())}
    return Move(
        _edit(words, "trash", "count", entries=" ".join(keys), count=0),
        lambda: replace(army, entries=tuple(x for x in army.entries if x.id not in keys)),
        -sum((line.cost.value for line in lines), Decimal(0)),
        is_safe=not any(line.entry.kind is Kind.SQUAD for line in lines),
    )


def raise_limit(result: Evaluation) -> Move:
    words = _("Raise the limit to %(points)s") % {"points": number(result.total)}
    return Move(
        _edit(words, "raise", "raise_limit", budget=plain_number(result.total)),
        lambda: replace(result.army, budget=result.total),
        is_safe=True,
    )


def discount(result: Evaluation, percent: int) -> Move:
    army = replace(result.army, vehicle_discount=percent)
    prices = (price_of(result.edition, entry, percent).value for entry in army.entries)
    words = _("Take %d%% off vehicles") % percent
    return Move(
        _edit(words, "lower", "settings", vehicle_discount=percent),
        lambda: army,
        sum(prices, Decimal(0)) - result.total,
        is_safe=True,
    )


def change_sides(result: Evaluation, pk: int, faction: Faction) -> Move:
    return Move(
        _edit(_("Change sides: %s") % faction, "banner", "settings", faction=pk),
        lambda: replace(result.army, faction=faction),
        is_safe=True,
    )


def free_seat(result: Evaluation, line: Line, seat: int) -> Move:
    crew = tuple(None if index == seat else pick for index, pick in enumerate(line.entry.crew))
    return Move(
        _edit(_("Choose automatically"), "check", "seat", entry=line.entry.id, seat=seat, pick=""),
        lambda: with_entry(result.army, replace(line.entry, crew=crew)),
    )


def take_off(result: Evaluation, line: Line, items: frozenset[int]) -> Move:
    entry = line.entry
    arsenal = entry.statlist.arsenal if entry.statlist else ()
    names = dict.fromkeys(str(arsenal[item - 1].name) for item in sorted(items))
    after = replace(entry, equipment=tuple(item for item in entry.mounted if item not in items))
    words, numbers = _("Take off: %s") % ", ".join(names), " ".join(map(str, sorted(items)))
    return Move(
        _edit(words, "minus", "unmount", entry=entry.id, items=numbers),
        lambda: with_entry(result.army, after),
        result.price_of(after).value - line.cost.value,
        is_safe=True,
    )


def field_trooper(result: Evaluation, line: Line, trooper: int) -> Move:
    after = replace(line.entry, troopers=tuple(sorted({*line.entry.fielded, trooper})))
    words = _("Field trooper %(n)d: %(squad)s") % {"n": trooper, "squad": line.label}
    return Move(
        _edit(words, "plus", "trooper", entry=line.entry.id, choice=trooper),
        lambda: with_entry(result.army, after),
        result.price_of(after).value - line.cost.value,
        is_safe=True,
    )


def update_card(result: Evaluation, listing: Listing) -> Move:
    """Every copy moves to the listed revision."""
    lines = [line for line in result.lines if line.entry.ref == listing.card.ref]
    moved = {line.entry.id: updates.on_card(line.entry, listing.card) for line in lines}
    return Move(
        _edit(_("Update the card"), "check", "update_card", statlist=listing.pk),
        lambda: replace(
            result.army, entries=tuple(moved.get(x.id, x) for x in result.army.entries)
        ),
        sum((result.would_pay(listing.line) - line.cost.value for line in lines), Decimal(0)),
    )
