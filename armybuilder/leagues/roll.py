"""A league's members, with the nicknames that have been made one."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from armybuilder.leagues.models import League, Member
from armybuilder.players.models import Player
from armybuilder.tournaments.competition.nicknames import spelling


class Roll:
    def __init__(self, league: League) -> None:
        self.rows = {each.pk: each for each in league.present}
        self.head = {pk: self._head_of(each) for pk, each in self.rows.items()}  # who each is now
        self._families: dict[int, list[Member]] = defaultdict(list)
        for each in self.rows.values():
            self._families[self.head[each.pk].pk].append(each)
        self._named = {spelling(each.name): each for each in self.rows.values()}

    def _head_of(self, row: Member) -> Member:
        while row.merged_into_id in self.rows:
            row = self.rows[row.merged_into_id]
        return row

    @cached_property
    def members(self) -> list[Member]:
        """By name."""
        return sorted((self.rows[pk] for pk in self._families), key=lambda x: spelling(x.name))

    def named(self, name: str) -> Member | None:
        return self._named.get(spelling(name))

    def family(self, pk: int) -> list[Member]:
        """Every nickname of that member."""
        return self._families[self.head[pk].pk]

    def aliases(self, pk: int) -> list[Member]:
        return [each for each in self.family(pk) if each != self.head[pk]]

    def keys(self, pk: int) -> list[int]:
        return [each.pk for each in self.family(pk)]

    def holders(self, pk: int) -> list[int]:
        return [each.player_id for each in self.family(pk) if each.player_id]

    def held_by(self, player: Player | int | None) -> list[Member]:
        """One nickname of each member that they hold. A sign-in may bring two together."""
        key = player.pk if isinstance(player, Player) else player
        own = (each for each in self.rows.values() if key and each.player_id == key)
        return list({self.head[each.pk].pk: each for each in own}.values())

    def side_of(self, player: Player | None, members: Iterable[int]) -> str:
        """In a game between those two. Holding both makes nobody their own opponent."""
        sides = (
            x
            for x, pk in zip("ab", members, strict=True)
            if player and player.pk in self.holders(pk)
        )
        return next(sides, "")
