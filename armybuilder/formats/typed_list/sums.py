"""Gives each number its role, by what makes the sums come out.

Every way to read a name's numbers has a strain, which is 0 for the way that anybody would
mean. The least strained wins, and if another comes within `_CLOSE` of it, the player is asked.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import chain, product
from math import inf, prod
from operator import attrgetter, itemgetter

from armybuilder.formats.typed_list.choosing import Choice, Meaning
from armybuilder.formats.typed_list.draft import Mention, Token
from armybuilder.formats.typed_list.tokens import COUNTING, LARGEST_BARE_COUNT

_COSTING = {"cost", "points", "on", "each"}
_AFTER_A_NAME = {"times", "pieces", "dashed", *_COSTING}
_CLOSE, _OTHER_COST, _UNUSED = 1.0, 2.0, 3.0
_WITH_A_TOTAL = 2.5  # a total can raise a question about a way this much more strained
_MOST_PASSED = 2  # numbers, from one name to the next
_MOST_WAYS = 64  # kept at a time; ties beyond that take a text made for the purpose


@dataclass(frozen=True)
class Way:
    """One way to read a mention."""

    mention: Mention
    choice: Choice
    strain: float = 0
    count: int = 1
    roles: dict[Token, str] = field(default_factory=dict)  # count, cost, each, place, name, unused

    def having(self, *roles: str) -> list[Token]:
        return [token for token, role in self.roles.items() if role in roles]


Ways = tuple[Way, ...]


@dataclass
class Sums:
    choose: Callable[[Mention, str], Choice]
    prices: Callable[[Mention, Meaning], Sequence[Decimal]]  # of one; the last is what is paid
    limit: Decimal

    def ways(self, mentions: list[Mention], total: Decimal | None) -> tuple[list[Ways], bool]:
        """Those that remain for each mention, the likeliest first; and whether the total is met."""
        runs = list(self._runs(mentions))
        for margin in (_CLOSE, _WITH_A_TOTAL) if total is not None else ():
            near = [_within(margin, run) for run in runs]
            combined = product(*near) if prod(map(len, near)) <= _MOST_WAYS else ()
            lists = [tuple(chain(*each)) for each in combined]
            if met := _within(_CLOSE, [each for each in lists if total in self.totals(each)]):
                return list(zip(*met, *(lists[:1] if margin > _CLOSE else ()), strict=True)), True
        return [x for run in runs for x in zip(*_within(_CLOSE, run), strict=True)], False

    def totals(self, ways: Sequence[Way]) -> list[Decimal]:
        """A name that is unknown counts as typed, and one that is unclear as any of its cards."""
        totals = [Decimal(0)]
        for way in ways:
            typed = [way.mention.listed or 0, *(x.value for x in way.having("cost", "each"))][-1]
            amounts = {self.prices(way.mention, x)[-1] * way.count for x in way.choice.meanings}
            amounts = amounts or {Decimal(typed), Decimal(typed * way.count)}
            totals = sorted({total + amount for total in totals for amount in amounts})[:_MOST_WAYS]
        return totals

    def odd_costs(self, way: Way, meanings: Sequence[Meaning]) -> list[Token]:
        """Those typed that are not ours, for one or for all."""
        prices = [price for each in meanings for price in self.prices(way.mention, each)]
        ours = [*prices, *(price * way.count for price in prices)]
        return [token for token in way.having("cost", "each") if token.value not in ours]

    def _runs(self, mentions: list[Mention]) -> Iterator[list[Ways]]:
        """Where names run on, each number between two may go to either."""
        heads: dict[tuple[Token, ...], list[Ways]] = {(): [()]}  # by the numbers that they pass on
        for mention in mentions:
            after, earlier, heads = mention.after, heads, {}
            kept = max(len(after) - _MOST_PASSED, 0) if mention.runs_on else len(after)
            for cut in range(kept, len(after) + 1):
                grown: list[Ways] = []
                for passed, some in earlier.items():
                    ways = [(way,) for way in self._ways(mention, passed, after[:cut])]
                    grown += [head + way for way in _within(_WITH_A_TOTAL, ways) for head in some]
                heads[tuple(after[cut:])] = _within(_WITH_A_TOTAL, grown)[:_MOST_WAYS]
            if len(heads) == 1:
                yield heads[()]
                heads = {(): [()]}

    def _ways(self, mention: Mention, passed: Sequence[Token], after: list[Token]) -> Iterator[Way]:
        is_counted, before = "counted" in mention.signs, [*passed, *mention.before]
        lean = sum(bool(x.signs & _AFTER_A_NAME) for x in passed) - bool(is_counted and passed)
        lean += sum("multiple" in token.signs for token in after if mention.runs_on)
        bases = [Way(mention, self.choose(mention, mention.name), lean)]
        has_digit = "before_digit" in mention.signs and after and after[0].kind == "small"
        if has_digit and not is_counted:
            named = self.choose(mention, f"{mention.name} {after[0].value}")
            if named.is_whole:  # “Хирдманы 2”
                plain = replace(bases[0], strain=lean + _CLOSE)
                bases = [Way(mention, named, lean, roles={after[0]: "name"}), plain]
        for base in bases:
            numbers = [token for token in (*before, *after) if token not in base.roles]
            for counter in [None, *(token for token in numbers if token.value % 1 == 0)]:
                meanings: Sequence[Meaning | None] = base.choice.meanings or [None]
                ways = {x: self._way(base, x, numbers, before, counter) for x in meanings}
                best = min(ways.values(), key=lambda way: way.strain)
                kept = [x for x, way in ways.items() if x and way.strain < best.strain + _CLOSE]
                yield replace(best, choice=replace(base.choice, meanings=kept))

    def _way(
        self,
        base: Way,
        unit: Meaning | None,
        numbers: list[Token],
        before: list[Token],
        counter: Token | None,
    ) -> Way:
        prices = self.prices(base.mention, unit) if unit else ()
        strain, roles, count = base.strain, dict(base.roles), int(counter.value) if counter else 1
        for n, token in enumerate(numbers):
            signs, side = token.signs, "far_right" if token in before else "far_left"
            is_far = bool(signs & {"apart", side}) and not signs & COUNTING
            is_counted = token in before[-1:] and "counted" in base.mention.signs
            is_each = "each" in signs or ("times" in signs and counter in numbers[:n])  # “2х80”
            is_place = "place" in signs or ("or_place" in signs and not is_counted)
            as_cost = _as_cost(token, prices, 1 if is_each else count, is_each)
            options = {
                "place": 0 if is_place else inf,
                "each" if is_each else "cost": as_cost + (1.5 if is_counted and not counter else 0),
                "unused": _CLOSE if is_far else _UNUSED,
            }
            if token is counter:
                is_plates = unit is not None and unit.card is None
                options = {"count": is_far + self._as_count(token, prices, is_counted or is_plates)}
            roles[token] = min(options, key=options.__getitem__)
            strain += options[roles[token]]
        return replace(base, strain=strain, count=count, roles=roles)

    def _as_count(self, token: Token, prices: Sequence[Decimal], is_expected: bool) -> float:
        if token.signs & {"place", *_COSTING}:
            return 2 if "place" in token.signs else inf
        if is_expected:
            return 0
        if token.signs & COUNTING or token.value <= LARGEST_BARE_COUNT:
            return min(float(token.value) / 5, 1) if token.value in prices else 0
        is_past_limit = not prices or token.value * prices[-1] > self.limit
        return _OTHER_COST + 3 * is_past_limit + (token.value % 5 == 0)  # as most costs are


def _as_cost(token: Token, prices: Sequence[Decimal], count: int, is_each: bool) -> float:
    if token.signs & COUNTING and not is_each:
        return inf
    if any(token.value == price * count for price in prices):
        return 0
    if token.value in prices:
        return 0.5
    return _OTHER_COST if token.value > LARGEST_BARE_COUNT or token.signs & _COSTING else inf


def _within(margin: float, lists: Sequence[Ways]) -> list[Ways]:
    ranked = sorted(((sum(map(attrgetter("strain"), x)), x) for x in lists), key=itemgetter(0))
    return [ways for strain, ways in ranked if strain < ranked[0][0] + margin]
