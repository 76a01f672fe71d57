"""Two armies side by side: are they a fair match, and which unit hurts which?"""

import math
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING

from rules._deprecation import former_names
from rules.chances import TooHeavy
from rules.edition import ThreatOf
from rules.evaluation import Evaluation
from rules.lines import Line
from rules.text import DASH, rounded

FAIR_GAP = Decimal("0.2")
MOST_UNITS = 30
SHADES = 5


@dataclass(frozen=True)
class Cell:
    text: str
    shade: int = 0


@dataclass(frozen=True)
class ThreatTable:
    title: str
    attacker: str
    columns: list[str]
    rows: list[tuple[str, list[Cell]]]
    cut_short: bool


def is_fair(one: Decimal, other: Decimal) -> bool:
    return abs(one - other) <= FAIR_GAP * max(one, other)


def tables(one: Evaluation, other: Evaluation, distance: Decimal) -> list[ThreatTable]:
    return [
        _table(title, threat, ours, theirs, distance)
        for title, threat in one.edition.threats().items()
        for ours, theirs in ((one, other), (other, one))
    ]


def _table(
    title: str, threat: ThreatOf, ours: Evaluation, theirs: Evaluation, distance: Decimal
) -> ThreatTable:
    attackers, targets = _distinct(ours), _distinct(theirs)
    rows = [
        (name, [_cell(threat, line, target, distance) for _, target in targets[:MOST_UNITS]])
        for name, line in attackers[:MOST_UNITS]
    ]
    return ThreatTable(
        title=title,
        attacker=ours.army.title,
        columns=[name for name, _ in targets[:MOST_UNITS]],
        rows=[row for row in rows if any(cell.text != DASH for cell in row[1])],
        cut_short=max(len(attackers), len(targets)) > MOST_UNITS,
    )


def _distinct(result: Evaluation) -> list[tuple[str, Line]]:
    """Like units share a row, with the first one's pilot."""
    groups: dict[object, list[Line]] = {}
    for line in (line for line in result.lines if _has_figures(line)):
        key = (line.entry.statlist, line.entry.mounted, line.entry.fielded, tuple(line.duties))
        groups.setdefault(key, []).append(line)
    return [
        (first.label if not rest else f"{first.entry.name} ×{len(rest) + 1}", first)
        for first, *rest in groups.values()
    ]


def _has_figures(line: Line) -> bool:
    return line.entry.statlist is not None and not line.entry.statlist.is_price_only


def _cell(threat: ThreatOf, attacker: Line, target: Line, distance: Decimal) -> Cell:
    try:
        found = threat(attacker, target, distance)
    except TooHeavy:
        return Cell("?")
    if found is None:
        return Cell(DASH)
    # Half the target in one attack is already the darkest shade.
    return Cell(rounded(found.damage), min(math.ceil(found.share * 2 * SHADES), SHADES))


if not TYPE_CHECKING:
    __getattr__ = former_names(__name__, Table="rules.comparison.ThreatTable")
