"""A roster as text for a chat."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping

from armybuilder.formats.typed_list import loadouts, notation
from armybuilder.formats.typed_list.notation import mark, one_line, quoted
from rules.army import Entry
from rules.edition import Edition
from rules.editions import EDITIONS
from rules.evaluation import Evaluation
from rules.lines import Line, numbered
from rules.statlist import Kind, PriceOnly, Statlist
from rules.text import DASH, number


def write(result: Evaluation) -> str:
    places = {line.entry.id: place for place, line in enumerate(result.lines, 1)}
    entries = []
    for line in result.lines:
        entries.append(f"{places[line.entry.id]}. {_title(line)}")
        entries += [f"   {detail}" for detail in (*_choices(line), *_crew(line, places))]
    problems = [f"{notation.PROBLEM} {one_line(p.message)}" for p in result.problems]
    blocks = (list(_header(result)), entries, problems)
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def write_line(result: Evaluation) -> str:
    """As players write it: “Polaris Empire 500: Tribunators, Raptor*2 — 260”."""
    army = result.army
    head = [
        one_line(str(army.faction)) + ("" if army.budget is None else f" {number(army.budget)}")
    ]
    head[0] += f" {notation.POINTS}" if str(army.budget).partition(".")[0] in EDITIONS else ""
    head.append(army.edition)
    if army.vehicle_discount:
        head.append(f"{str(notation.DISCOUNT).lower()} {army.vehicle_discount}%")
    counts = Counter[tuple[str, str]]()  # of equal entries
    for entry in army.entries:
        counts[_short(entry, result.edition)] += entry.plates or 1
    units = (name + (f"*{n}" if n > 1 else "") + aside for (name, aside), n in counts.items())
    return f"{', '.join(head)}: {', '.join(units)} — {number(result.total)}"


def write_message(result: Evaluation, link: str) -> str:
    """One of several in a message: its name if it has one, its line and its link."""
    name = result.army.name if result.army.name != str(result.army.faction) else ""
    is_plain = link and re.fullmatch(r"\w[\w ,.!«»-]*", name) and name == one_line(name)
    title = name if is_plain or not name else f"{notation.NAME}: {quoted(name)}"
    return "\n".join(filter(None, (title, write_line(result), link)))


def _short(entry: Entry, edition: Edition) -> tuple[str, str]:
    """Its name, and in brackets whatever the name does not say."""
    if (card := entry.statlist) is None:
        return str(notation.PLATES), ""
    name, details, asides = one_line(str(card.name)), [], []
    if card.pack:  # the reader may not have it, and its name may look like anything
        name, cost = json.dumps(name, ensure_ascii=False), edition.cost(Entry(id="", statlist=card))
        details.append(_price_only(card) or f"{notation.CUSTOM}: {number(cost.value)}")
    if entry.price is not None:
        details.append(f"{notation.PRICE}: {entry.price}")
    if len(entry.fielded) < card.size:
        asides.append(f" ({str(notation.TROOPERS).lower()} {_listed(entry.fielded)})")
    elif card.chooses_weapons and entry.mounted != card.standard_fit:
        fits = (fit for fit in card.fits if set(fit.items) == set(entry.mounted))
        if not card.pack and (fit := next(fits, None)):
            asides.append(f" ({fit.name})")
        else:
            details.append(f"{notation.EQUIPMENT}: {loadouts.write(card, entry.mounted)}")
    return name, "".join([*(f" [{text[0].lower()}{text[1:]}]" for text in details), *asides])


def _price_only(card: Statlist) -> str:
    if not isinstance(unit := card.figures, PriceOnly):
        return ""
    known = ((notation.RANK, unit.rank), (notation.SIZE, card.known_size or None))
    figures = [str(unit.cost), *(f"{label} {n}" for label, n in known if n is not None)]
    return f"{notation.PRICE_ONLY[unit.kind]}: {', '.join(figures)}"


def _header(result: Evaluation) -> Iterator[str]:
    army = result.army
    custom = f" [{mark(army.faction.id)}]" if "/" in army.faction.id else ""
    yield f"{notation.GAME} {army.edition} · {one_line(str(army.faction))}{custom}"
    if army.name:
        yield f"{notation.NAME}: {quoted(army.name)}"
    if army.vehicle_discount:
        yield f"{notation.DISCOUNT}: {army.vehicle_discount}%"
    budget = "" if army.budget is None else f" / {number(army.budget)}"
    yield f"{notation.TOTAL}: {number(result.total)}{budget}"


def _title(line: Line) -> str:
    card, cost = line.entry.statlist, number(line.cost.value)
    if card is None:
        return f"{notation.PLATES} ×{line.entry.plates} — {cost}"
    name = numbered(one_line(str(card.name)), line.number)
    cost += "" if line.cost.listed is None else f" ({number(line.cost.listed)})"
    # A pack's name may hold anything, and the reader takes only so much for a badge.
    words = " ".join(re.sub(r"[\[\]—]", " ", one_line(card.badge)).split())[:40].rstrip()
    badge = f" · {words}" if words else ""
    custom = f" [{mark(card.ref)}]" if card.pack else ""
    return f"{name} — {cost}{badge}{custom}"


def _choices(line: Line) -> Iterator[str]:
    entry = line.entry
    if entry.statlist and entry.statlist.is_price_only:
        yield _price_only(entry.statlist)
    if entry.nickname:
        yield f"{notation.NICKNAME}: {quoted(entry.nickname)}"
    if entry.price is not None:
        yield f"{notation.PRICE}: {entry.price}"
    if entry.statlist and len(entry.fielded) < entry.statlist.size:
        yield f"{notation.TROOPERS}: {_listed(entry.fielded)}"
    if entry.statlist and line.loadout:
        yield f"{notation.EQUIPMENT}: {loadouts.write(entry.statlist, entry.mounted)}"
    if entry.note:
        yield f"{notation.NOTE}: {quoted(entry.note)}"


def _crew(line: Line, places: Mapping[str, int]) -> Iterator[str]:
    """Only the player's own picks get a reference, so the rest stay automatic."""
    for seat, place in enumerate(line.seats, 1):
        role = notation.PILOT if line.entry.kind is Kind.VEHICLE else notation.GUNNER
        label = f"{role} {seat}" if len(line.seats) > 1 else str(role)
        if man := place.occupant:
            pick = f" [{places[man.entry]}.{man.trooper}]" if place.picked else ""
            yield f"{label}: {one_line(place.who)}{pick}"


def _listed(rows: tuple[int, ...]) -> str:
    return ", ".join(map(str, rows)) or DASH
