"""The cards whose figures are most like a card's own, in any edition."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from decimal import Decimal
from functools import lru_cache
from statistics import fmean
from typing import Any, Literal

from rules.army import Entry
from rules.dice import Dice
from rules.editions import EDITIONS
from rules.lines import Line, lone_line
from rules.statlist import Figures, Kind, Source, Statlist

SHOWN = 3
FAR = Decimal("1.5")  # times the dearest of them, or that many times below the cheapest
UNLIKE = 5  # a distance, in standard deviations
# They say how a card is laid out, or what it costs, and not what it can do.
_LEFT_OUT = {"cost", "name", "note", "fits", "either_or"}

Traits = Mapping[str, float]


@dataclass(frozen=True)
class Neighbours:
    cards: Sequence[Statlist]  # the nearest first; real cards before any sample
    is_unlike: bool  # even the nearest is far off

    @property
    def evidence(self) -> list[Decimal]:
        """Their prices, if there are enough. An invented sample's proves nothing."""
        prices = [price(card) for card in self.cards if card.source is not Source.SAMPLE]
        return sorted(prices) if len(prices) == SHOWN else []

    def judge(self, own: Decimal) -> Literal["low", "high", ""]:
        if not (own and (prices := self.evidence)):
            return ""
        return "low" if own * FAR < prices[0] else "high" if own > prices[-1] * FAR else ""


def line_of(card: Statlist) -> Line:
    return lone_line(EDITIONS[card.edition], Entry(id=card.id, statlist=card))


def price(card: Statlist) -> Decimal:
    return EDITIONS[card.edition].cost(Entry(id=card.id, statlist=card)).value


def is_filled_in(card: Statlist) -> bool:
    """A draft's missing figures count as 0, or are borrowed from a blank, and so mean nothing."""
    profile = EDITIONS[card.edition].profile(line_of(card))
    if card.kind is Kind.GUN:
        return any(profile.weapon.order)
    return any(profile.speed.order) and any((*profile.toughness.order, *profile.weapon.order))


def nearest(card: Statlist, catalogue: Iterable[Statlist], like: Statlist | None) -> Neighbours:
    """Of its kind; for a hero, among heroes. Each figure counts by how much it varies in them."""
    itself = {each.ref for each in (card, like) if each}
    peers = [
        each
        for each in catalogue
        if (each.kind, each.is_hero) == (card.kind, card.is_hero)
        and not each.is_price_only
        and each.ref not in itself
    ]
    if not peers:
        return Neighbours((), is_unlike=False)
    rank_counts = EDITIONS[card.edition].crews_by_rank  # otherwise it is only a price
    own, *theirs = (_traits(each.figures, rank_counts) for each in (card, *peers))
    spreads = {
        name: _spread([traits.get(name, 0) for traits in theirs])
        for name in sorted(set(own).union(*theirs))
    }
    distances = [
        math.hypot(*((own.get(x, 0) - traits.get(x, 0)) / spread for x, spread in spreads.items()))
        for traits in theirs
    ]
    order = sorted(
        zip(peers, distances, strict=True),
        key=lambda pair: (pair[0].source is Source.SAMPLE, pair[1], pair[0].id),
    )
    return Neighbours([each for each, _distance in order[:SHOWN]], order[0][1] > UNLIKE)


def _spread(values: Sequence[float]) -> float:
    """At least 1, or a figure that hardly varies would outweigh all the others."""
    mean = fmean(values)
    return max(1, math.sqrt(fmean([(value - mean) ** 2 for value in values])))


@lru_cache(maxsize=1024)
def _traits(figures: Figures, rank_counts: bool) -> Traits:
    return {name: value for name, value in _numbers(figures) if rank_counts or name != "rank"}


def _numbers(part: Any) -> Iterable[tuple[str, float]]:
    """A squad counts by its size and its average trooper, and a machine by all its weapons."""
    for field in fields(part):
        name, value = field.name, getattr(part, field.name)
        if name in _LEFT_OUT:
            continue
        if isinstance(value, Dice):
            yield name, value.count * ((value.faces + 1) / 2 + value.modifier)
        elif isinstance(value, int):
            yield name, value
        elif is_dataclass(value):
            yield from ((f"{name}.{inner}", figure) for inner, figure in _numbers(value))
        elif isinstance(value, tuple) and name == "speed":
            yield name, max(band.speed for band in value)
        elif isinstance(value, tuple) and value:
            totals: dict[str, float] = {}
            for inner, figure in (pair for row in value for pair in _numbers(row)):
                totals[inner] = totals.get(inner, 0) + figure
            among = 1 if name == "arsenal" else len(value)
            yield name, len(value)
            yield from ((f"{name}.{inner}", total / among) for inner, total in totals.items())
