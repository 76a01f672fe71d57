"""Exact distributions, as every edition's odds use them."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar

T = TypeVar("T")
U = TypeVar("U")


class TooHeavy(Exception):
    """Figures too large to work out while the player waits."""


@dataclass(frozen=True)
class Spread(Generic[T]):
    """Outcomes with whole-number weights: an icepool die, in the form that chains fastest."""

    weights: Mapping[T, int]

    @staticmethod
    def of(die: Any) -> "Spread[Any]":
        return Spread({outcome: weight for outcome, weight in die.simplify().items() if weight})

    @property
    def total(self) -> int:
        return sum(self.weights.values())

    def then(self, step: "Callable[[T], Spread[U]]") -> "Spread[U]":
        """icepool's `map` does the same, but a table of volleys needs thousands of these."""
        steps = [(weight, step(outcome)) for outcome, weight in self.weights.items()]
        common = math.lcm(*(spread.total for _, spread in steps))
        weights: dict[U, int] = defaultdict(int)
        for weight, spread in steps:
            scale = weight * (common // spread.total)
            for outcome, share in spread.weights.items():
                weights[outcome] += scale * share
        return Spread(weights)

    def seen_as(self, view: Callable[[T], U]) -> "Spread[U]":
        weights: dict[U, int] = defaultdict(int)
        for outcome, weight in self.weights.items():
            weights[view(outcome)] += weight
        return Spread(weights)

    def chance(self, test: Callable[[T], object] = bool) -> Fraction:
        return self.mean(lambda outcome: bool(test(outcome)))

    def mean(self, value: Callable[[T], Any] = lambda outcome: outcome) -> Fraction:
        return Fraction(sum(value(o) * weight for o, weight in self.weights.items()), self.total)

    def table(self: "Spread[int]") -> list[tuple[int, Fraction]]:
        return [(n, Fraction(self.weights[n], self.total)) for n in sorted(self.weights)]


def die(faces: int) -> Any:
    """An icepool die. The library is imported on first use, as it would slow every start."""
    import icepool

    return icepool.d(faces)


def outcomes(rule: Callable[..., Any], *dice: Any) -> Any:
    """The die that a rule makes of every roll of these dice."""
    import icepool

    return icepool.map(rule, *dice)


def certain(outcome: T) -> Spread[T]:
    return Spread({outcome: 1})


@dataclass(frozen=True)
class Threat:
    """What one unit is expected to do to another in one attack."""

    damage: Fraction
    share: Fraction  # of the whole target
