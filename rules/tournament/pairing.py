"""A Swiss round as a minimum-cost perfect matching."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from rules.tournament.standings import Played, Standing

Pair = tuple[int, int | None]
_RANK = 1 << 19  # more than any one kind of cost can add up to, so each outranks the next


def pair(ranked: Sequence[Standing], games: Sequence[Played]) -> list[Pair]:
    """`ranked` are the players still in, best first. The top table comes first, and a bye last.

    In order of weight: no second bye, no rematch, the bye to the lowest placed, then the least
    difference in wins, then in place.
    """
    import networkx  # on first use, as it would slow every start

    met = Counter(frozenset((game.one, game.other)) for game in games)
    seats: list[Standing | None] = [*ranked, *[None] * (len(ranked) % 2)]

    def cost(upper: int, lower: int) -> int:
        one, other = ranked[upper], seats[lower]
        before = met[frozenset((one.player, other.player if other else None))]
        if other is None:
            parts = (before, 0, lower - upper, 0, 0, 0)
        else:
            gap = int(abs(one.wins - other.wins) * 2)
            parts = (0, before, 0, gap, gap * gap, lower - upper)
        return sum(part * _RANK**power for power, part in enumerate(reversed(parts)))

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from(
        (*edge, cost(*edge)) for edge in combinations(range(len(seats)), 2)
    )
    matched = networkx.min_weight_matching(graph)
    places = sorted(map(sorted, matched), key=lambda edge: (seats[edge[1]] is None, edge))
    return [
        (ranked[upper].player, other.player if (other := seats[lower]) else None)
        for upper, lower in places
    ]
