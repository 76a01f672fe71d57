"""A tournament as its pages, paper and files show it."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from armybuilder.players.models import Player
from armybuilder.tournaments.models import POINT_FIELDS, Entrant, Game, HandedList, Tournament
from rules.battle.ids import SIDES
from rules.battle.stored import StoredState
from rules.text import rounded
from rules.tournament.standings import Standing, standings


@dataclass
class Overview:
    tournament: Tournament

    @cached_property
    def entrants(self) -> list[Entrant]:
        return list(self.tournament.entrants.prefetch_related("lists"))

    @cached_property
    def games(self) -> list[Game]:
        return list(self.tournament.games.select_related("one", "other", "battle"))

    @property
    def round(self) -> int:
        return self.games[-1].round if self.games else 0

    @property
    def current(self) -> list[tuple[Game, dict[str, Any] | None]]:
        """Each with the report that waits to be confirmed."""
        return [(game, report_of(game)) for game in self.games if game.round == self.round]

    @property
    def earlier(self) -> list[Game]:
        return [game for game in self.games if game.round < self.round and game.other]

    @property
    def is_round_over(self) -> bool:
        return all(game.winner or not game.other for game in self.games)

    @cached_property
    def places(self) -> list[tuple[Standing, Entrant]]:
        by_key = {entrant.pk: entrant for entrant in self.entrants}
        return [(x, by_key[x.player]) for x in standings(by_key, [g.played for g in self.games])]

    def is_revealed(self, handed: HandedList) -> bool:
        """A later round's list stays hidden until that round."""
        return self.tournament.revealed and handed.round <= max(self.round, 1)

    @property
    def revealed_lists(self) -> list[HandedList]:
        return [x for entrant in self.entrants for x in entrant.lists.all() if self.is_revealed(x)]

    def standings_table(self) -> Iterator[list[str]]:
        yield [_("Place"), _("Player"), _("Wins"), _("Scenario points"), _("Army points")]
        for standing, entrant in self.places:
            yield [str(standing.place), entrant.name, *map(rounded, standing.figures)]

    def games_table(self) -> Iterator[list[str]]:
        side = [_("Scenario points"), _("Army points")]
        yield [_("Round"), _("Table"), _("Player"), _("Opponent"), _("Winner"), *side, *side]
        for game in self.games:
            names = [game.one.name, game.other.name if game.other else _("Bye")]
            winner = {"a": names[0], "b": names[1], "draw": _("A draw")}.get(game.winner, "")
            points = ("" if (n := getattr(game, name)) is None else str(n) for name in POINT_FIELDS)
            yield [str(game.round), str(game.table), *names, winner, *points]


def organises(tournament: Tournament, player: Player | None) -> bool:
    return player is not None and tournament.organisers.filter(player=player).exists()


def entrant_of(tournament: Tournament, player: Player | None) -> Entrant | None:
    """An account may have two entries, after a sign-in. The one that is still playing counts."""
    if player is None:
        return None
    return tournament.entrants.filter(player=player).order_by("dropped", "pk").first()


def version_of(tournament: Tournament) -> str:
    """A battle that ends brings a report, though it does not touch the tournament."""
    return f"{tournament.version}-{tournament.games.filter(battle__scores__isnull=False).count()}"


def report_of(game: Game) -> dict[str, Any] | None:
    """A player's own; failing that, their battle's, with the cost destroyed for army points."""
    if game.winner or game.report or not (game.battle and game.battle.scores):
        return None if game.winner else game.report
    state, report = StoredState(game.battle.checkpoint or {}), {}
    for side, enemy in zip(SIDES, reversed(SIDES), strict=True):
        report[f"scenario_{side}"] = state.scenario_points[side]
        report[f"army_{side}"] = int(Decimal(game.battle.scores[enemy]["lost"]))
    return {"named_winner": state.winner, **report}
