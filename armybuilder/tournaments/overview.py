"""A tournament as its pages, paper and files show it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property

from django.db.models import Count, Max

from armybuilder.tournaments.claims import claims_of
from armybuilder.tournaments.competition.meetings import fingerprint
from armybuilder.tournaments.models import Game, HandedList, Tournament
from armybuilder.tournaments.results import Claim
from armybuilder.tournaments.rows import Listed, Person, Place, Plan, Seat, Table, Vacancy
from rules.tournament.standings import Played, standings

MOST_PARTNERS = 3  # offered to someone with nobody to play


def version_of(tournament: Tournament) -> str:
    """A battle's end and the deadline change its pages too, though they do not touch its row."""
    ended = tournament.games.filter(battle__scores__isnull=False)
    battles = ended.aggregate(Count("pk"), Max("battle__updated_at"))
    rest = fingerprint(tournament.changed_at, battles, tournament.is_past_deadline)
    return f"{tournament.version}-{rest}"


class Overview:
    """Read at once and never changed, so requests can share one."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        games = list(tournament.games.all())
        self.people = {each.pk: each for each in _people(tournament)}
        self.organisers = set(tournament.organisers.values_list("player", flat=True))
        self._plans = {each.round: Plan.of(each) for each in tournament.plans.all()}
        # Someone may have left the game, and then the tournament, between those reads.
        games = [x for x in games if {x.one_id, x.other_id or x.one_id} <= self.people.keys()]
        self.round = games[-1].round if games else 0
        self.played = [game.played for game in games if game.counts]
        self.tables = list(self._tables(games, claims_of(games)))
        self.current = self.tables_in(self.round)

    def _tables(self, games: list[Game], claims: dict[int, tuple[Claim, ...]]) -> Iterator[Table]:
        met: Counter[frozenset[int | None]] = Counter()
        for game in games:
            yield Table(
                pk=game.pk,
                round=game.round,
                number=game.table,
                one=self.seat(game.one_id, game.round),
                other=self.seat(game.other_id, game.round) if game.other_id else None,
                result=game.result,
                forfeit=game.forfeit,
                has_lapsed=game.lapsed_in is not None,
                is_settled=game.is_settled,
                is_repeat=game.counts and not game.forfeit and met[_meeting(game.played)] > 0,
                is_current=game.round == self.round,
                has_battle=game.battle_id is not None,
                claims=claims.get(game.pk, ()),
            )
            met[_meeting(game.played)] += game.counts

    def seat(self, pk: int, round: int) -> Seat:
        person, number = self.people[pk], self.tournament.list_for(round)
        listed = person.list_for(number) if self.tournament.revealed else None
        if listed is None:
            return Seat(pk, person.name, person.dropped)
        return Seat(pk, person.name, person.dropped, listed.side, listed.late)

    def tables_in(self, round: int) -> list[Table]:
        """Byes come last."""
        found = (each for each in self.tables if each.round == round)
        return sorted(found, key=lambda each: each.other is None)

    def plan_of(self, round: int) -> Plan:
        return self._plans.get(round) or Plan(round)

    @cached_property
    def is_round_over(self) -> bool:
        return all(table.is_settled for table in self.tables)

    @property
    def is_finished(self) -> bool:
        return self.round >= self.tournament.rounds and self.is_round_over

    @property
    def is_abandoned(self) -> bool:
        """Its last organiser has deleted their account."""
        return not self.organisers

    @property
    def is_running(self) -> bool:
        return not (self.is_finished or self.is_abandoned)

    @property
    def takes_entries(self) -> bool:
        return self.is_running and not self.round and not self.tournament.is_shut_to_entry

    @property
    def round_seen(self) -> str:
        """Who plays whom, and what they have reported."""
        return fingerprint(
            [(x.pk, x.between, x.seen, x.claims, x.has_battle) for x in self.current]
        )

    @property
    def pairings_seen(self) -> str:
        return fingerprint([(x.pk, x.between, x.has_battle) for x in self.current])

    @property
    def tables_in_battle(self) -> list[int]:
        return [x.number for x in self.current if x.has_battle and not x.is_settled]

    @property
    def reopened(self) -> list[Table]:
        """Earlier games whose result was cleared. They hold up the next round, and the end."""
        return [x for x in self.tables if x.round < self.round and not x.is_settled]

    @property
    def reports_waiting(self) -> int:
        return sum(len(claim.sources) for table in self.current for claim in table.waiting)

    @cached_property
    def owed_points(self) -> list[Table]:
        """Games that have their winner, and reported points that nobody has confirmed."""
        return [table for table in self.tables if table.is_settled and table.waiting]

    @cached_property
    def places(self) -> tuple[Place, ...]:
        found = standings(self.people, self.played, breaks_ties=self.tournament.breaks_ties)
        return tuple(Place(each, self.seat(each.player, self.round)) for each in found)

    @property
    def winners(self) -> list[Seat]:
        firsts = (each.seat for each in self.places if each.standing.place == 1)
        return list(firsts) if self.is_finished else []

    @cached_property
    def table_of(self) -> dict[int, Table]:
        """Each entrant's, in the current round."""
        return {seat.pk: table for table in self.current for seat in table.seats}

    @cached_property
    def free(self) -> list[int]:
        """Those in play who could be given an opponent now: the bye first."""
        found = [x.pk for x in self.people.values() if not x.dropped and self._is_free(x.pk)]
        return sorted(found, key=lambda pk: not self._has_bye(pk)) if self.round else []

    def _has_bye(self, pk: int) -> bool:
        return pk in self.table_of and self.table_of[pk].other is None

    def _is_free(self, pk: int) -> bool:
        table = self.table_of.get(pk)
        if table is None or table.other is None:
            return True
        is_open = not (table.is_settled or table.claims)
        return is_open and any(seat.dropped for seat in table.seats)

    @cached_property
    def vacancies(self) -> list[Vacancy]:
        def vacancy(pk: int) -> Vacancy:
            others = [each for each in self.free[: MOST_PARTNERS + 1] if each != pk]
            partners = tuple(self.seat(each, self.round) for each in others[:MOST_PARTNERS])
            return Vacancy(self.seat(pk, self.round), self.round, self.table_of.get(pk), partners)

        return [vacancy(pk) for pk in self.free if not self._has_bye(pk)]

    @cached_property
    def entries_by_player(self) -> dict[int, list[Person]]:
        """In the order of `access.entries_of`."""
        found = defaultdict(list)
        for person in sorted(self.people.values(), key=lambda x: (x.dropped, not x.lists)):
            if person.player_id:
                found[person.player_id].append(person)
        return dict(found)


def _meeting(game: Played) -> frozenset[int | None]:
    return frozenset((game.one, game.other))


def _people(tournament: Tournament) -> Iterator[Person]:
    """Lists of rounds that the settings no longer have are kept, but play no part."""
    rows = HandedList.objects.filter(
        entrant__tournament=tournament, round__lte=tournament.list_rounds[-1]
    )
    lists = defaultdict(list)
    for handed in rows.defer("document", "previous"):
        lists[handed.entrant_id].append(Listed.of(handed))
    for entrant in tournament.present:
        yield Person(
            pk=entrant.pk,
            name=entrant.name,
            player_id=entrant.player_id,
            dropped=entrant.dropped,
            withdrew_in=entrant.withdrew_in,
            has_leave=entrant.has_leave,
            lists=tuple(lists[entrant.pk]),
        )
