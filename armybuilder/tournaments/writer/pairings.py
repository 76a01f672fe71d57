"""A tournament's rounds: who plays whom, at what, and for how long."""

import random
from dataclasses import dataclass
from datetime import timedelta
from itertools import count

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.site.changes import Refused
from armybuilder.tournaments.competition.boundary import Done, Stale, update
from armybuilder.tournaments.competition.meetings import fingerprint
from armybuilder.tournaments.models import Game, RoundPlan, Tournament
from armybuilder.tournaments.overview import Overview
from armybuilder.tournaments.results import Result
from armybuilder.tournaments.rows import Plan
from armybuilder.tournaments.writer import byes
from armybuilder.tournaments.writer.lookups import entrant_in
from armybuilder.tournaments.writer.organising import end_leave, note_what_is_shown
from rules.tournament.pairing import Pair, pair
from rules.tournament.standings import standings


@dataclass(frozen=True)
class Draw:
    """A round's pairs, and what they were made from."""

    basis: object
    pairs: list[Pair]


def draw_ahead(tournament: Tournament, round: int) -> dict[str, Draw | None]:
    """The slow part of `pair_round`, to be done before the lock is taken."""
    overview = Overview(tournament)
    is_due = round == overview.round + 1 <= tournament.rounds and overview.is_round_over
    return {"ahead": _draw(overview) if is_due else None}


def _draw(overview: Overview) -> Draw:
    by_lot = random.sample(list(overview.people), len(overview.people))
    placed = standings(by_lot, overview.played)
    ranked = [each for each in placed if not overview.people[each.player].dropped]
    return Draw(_basis(overview), pair(ranked, overview.played))


def _basis(overview: Overview) -> object:
    return overview.played, {key: person.dropped for key, person in overview.people.items()}


def pair_round(tournament: Tournament, round: int, ahead: Draw | None) -> Done | None:
    """`round` is the one that the organiser meant, so two of them pair it once."""
    overview = Overview(tournament)
    if round <= overview.round:
        return None
    if round > overview.round + 1:
        raise Refused(_("The round before that one has not been paired."))
    if round > tournament.rounds:
        raise Refused(_("Every round has been played. Add rounds in the settings."))
    if not overview.is_round_over:
        raise Refused(_("Some games have no result yet."))
    if sum(not person.dropped for person in overview.people.values()) < 2:
        raise Refused(_("A round needs at least two players."))
    if ahead is None or ahead.basis != _basis(overview):
        raise Stale(_("the players and results"))
    Game.objects.bulk_create(
        Game(tournament=tournament, round=round, table=table, one_id=one, other_id=other)
        for table, (one, other) in enumerate(ahead.pairs, 1)
    )
    update(tournament, breaks_ties=True)
    note_what_is_shown(tournament)
    shows_more = tournament.revealed and tournament.list_for(round) > 1
    return end_leave(tournament) if shows_more else None


def unpair_round(tournament: Tournament, round: int, seen: str) -> Done | None:
    """A round that another organiser has just taken back has no games, and stays so.

    Reports go with it only if the page had said so.
    """
    overview = Overview(tournament)
    if round > tournament.rounds:
        raise Refused(_("This tournament has no such round."))
    if round < overview.round:
        raise Refused(_("Only the last round can be taken back."))
    if round > overview.round:
        return None
    if any(table.other and table.is_settled for table in overview.current):
        raise Refused(_("This round has results. Clear them first."))
    if seen not in ("", overview.round_seen):
        raise Stale(_("the round's pairings and reports"))
    if overview.reports_waiting and not seen:
        raise Refused(_("Players have reported results. Confirm or dismiss them first."))
    tournament.games.filter(round=round).delete()
    tournament.plans.filter(round=round).update(ends_at=None)
    return byes.revive_returned(tournament, round - 1)


def swap(tournament: Tournament, one: int, other: int, seen: str) -> None:
    """In the current round. Either may be a player who has no game in it."""
    overview, places = Overview(tournament), {one: other, other: one}
    if len(places.keys() & overview.people.keys()) != 2:
        raise Refused(_("Choose two different players."))
    if seen not in ("", overview.pairings_seen):
        raise Stale(_("the pairings"))
    for table in filter(None, map(overview.table_of.get, places)):
        if table.other and table.is_settled:
            raise Refused(_("Table %d has a result. Clear it first.") % table.number)
        if table.claims:
            raise Refused(_("Players have reported results. Confirm or dismiss them first."))
    games = tournament.games.filter(round=overview.round)
    for game in games.filter(Q(one__in=places) | Q(other__in=places)):
        one_id = places.get(game.one_id, game.one_id)
        other_id = game.other_id and places.get(game.other_id, game.other_id)
        is_lapsed = other_id is None and overview.people[one_id].dropped
        games.filter(pk=game.pk).update(
            one=one_id,
            other=other_id,
            battle=None,
            forfeit=False,
            lapsed_in=overview.round if is_lapsed else None,
            **Result().fields,  # half-entered points were the others'
        )


def seat(tournament: Tournament, round: int, entrant: int, against: int | None) -> None:
    """Someone who has nobody to play gets another such opponent, or else a bye."""
    overview = Overview(tournament)
    keys = [entrant_in(tournament, pk).pk for pk in (entrant, against) if pk]
    if entrant == against:
        raise Refused(_("Choose two different players."))
    if round != overview.round or not {*keys} <= {*overview.free}:
        raise Stale(_("the pairings"))
    left = [table.pk for table in filter(None, map(overview.table_of.get, keys))]
    tournament.games.filter(pk__in=left).delete()
    taken = {table.number for table in overview.current if table.pk not in left}
    number = next(each for each in count(1) if each not in taken)
    tournament.games.create(round=round, table=number, one_id=entrant, other_id=against)


def state_of_plan(tournament: Tournament, round: int, **_fields: object) -> str:
    row = tournament.plans.filter(round=round).first()
    return fingerprint(round, row and Plan.of(row).seen)


def plan_round(
    tournament: Tournament,
    round: int,
    seen: str,
    mission: str,
    note: str,
    minutes: int | None,
    clock: str,
    follows_own: bool,
) -> None:
    """`clock` starts it for that many minutes from now, or stops it."""
    if round > tournament.rounds:
        raise Refused(_("This tournament has no such round."))
    row = tournament.plans.filter(round=round).first()
    row = row or RoundPlan(tournament=tournament, round=round)
    if seen not in ("", Plan.of(row).seen) and not follows_own:
        raise Stale(_("the round's mission and clock"))
    if clock == "start":
        if minutes is None:
            raise Refused(_("Say how many minutes the round lasts."))
        if round != tournament.current_round():
            raise Refused(_("Only the current round's clock can be started."))
        row.ends_at = timezone.now() + timedelta(minutes=minutes)
    elif clock == "stop" or minutes is None:
        row.ends_at = None
    elif row.ends_at and row.minutes:  # a running round is made longer or shorter
        row.ends_at += timedelta(minutes=minutes - row.minutes)
    row.mission, row.note, row.minutes = mission, note, minutes
    row.save()
