"""Who plays in a tournament."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.battles import writer as battles
from armybuilder.players.models import Player
from armybuilder.site.changes import Refused
from armybuilder.tournaments import lending, quotas
from armybuilder.tournaments.access import entries_of
from armybuilder.tournaments.competition import nicknames
from armybuilder.tournaments.competition.boundary import (
    Done,
    check_in_charge,
    said_together,
    update,
)
from armybuilder.tournaments.deadlines import may_enter, may_return
from armybuilder.tournaments.models import Entrant, Tournament
from armybuilder.tournaments.writer import byes
from armybuilder.tournaments.writer.lookups import entrant_in, own_entry


def enter(tournament: Tournament, player: str) -> None:
    """`player` is a name."""
    nicknames.check_new(tournament, player)
    tournament.entrants.create(name=player)


def enter_many(tournament: Tournament, names: Sequence[str]) -> Done:
    new, done = nicknames.sift(tournament, names)
    Entrant.objects.bulk_create(Entrant(tournament=tournament, name=name) for name in new)
    return done


def enter_self(tournament: Tournament, by: Player, player: str) -> None:
    check_in_charge(tournament)
    if not may_enter(tournament):
        raise Refused(_("Entry is closed. Ask the organiser."))
    if entries_of(tournament, by).exists():
        return
    nicknames.check_own_choice(tournament, player)
    quotas.ENTERED.admit(by, 1)
    tournament.entrants.create(name=player, player=by)


def rename(tournament: Tournament, entrant: int, player: str, was: str) -> None:
    row = entrant_in(tournament, entrant)
    nicknames.check_unrenamed(row, player, was)
    nicknames.check_free(player, tournament.present.exclude(pk=row.pk))
    update(row, name=player)


def remove(tournament: Tournament, entrant: int) -> Done:
    row = entrant_in(tournament, entrant)
    if byes.games_of(row).exclude(other=None).exists():
        raise Refused(_("%s has been paired, so can only be dropped.") % row)
    if byes.games_of(row).filter(lapsed_in=None).exists():
        raise Refused(_("%s has a bye, so must be dropped first.") % row)
    byes.games_of(row).delete()
    update(row, removed_at=timezone.now())
    tournament.loans.filter(player=row.player_id).delete()
    return Done(_("Removed: %s") % row, {"do": "put-back", "entrant": row.pk})


def put_back(tournament: Tournament, entrant: int) -> None:
    row = nicknames.find(tournament, tournament.entrants.all(), entrant)
    if row.removed_at:
        nicknames.put_back(tournament, row)
        if row.player:
            lending.lend(tournament, row.player)


def drop_or_admit(tournament: Tournament, drop: int | None, admit: int | None) -> Done | None:
    current, done = tournament.current_round(), None
    if drop and not (row := entrant_in(tournament, drop)).dropped:
        update(row, dropped=True, withdrew_in=None)
        is_in_play = not all(game.is_settled for game in tournament.games.filter(round=current))
        lapsed = byes.lapse(row, current, this_rounds_anyway=is_in_play)
        done = said_together(lapsed, byes.doubt_forfeit(row))
    if admit and (row := entrant_in(tournament, admit)).dropped:
        done = _admit(row, current) or byes.point_out_lapsed(row) or done
    return done


def withdraw(tournament: Tournament, by: Player, entrant: int | None, on: str) -> Done | None:
    """A player may think better of it until the next round is paired."""
    row, current = own_entry(tournament, by, entrant), tournament.current_round()
    if on == "1" and not row.dropped:
        update(row, dropped=True, withdrew_in=current)
        return byes.lapse(row, current)
    if on == "0" and row.dropped:
        if not may_return(row.withdrew_in, current):
            raise Refused(_("Only the organiser can bring you back now."))
        return _admit(row, current)
    return None


def _admit(row: Entrant, current: int) -> Done | None:
    update(row, dropped=False, withdrew_in=None)
    return byes.revive(row, current)


def claim(tournament: Tournament, player: Player, token: str) -> None:
    """Whoever held the entry loses it, and its battles go along."""
    _hand_over(nicknames.by_link(tournament.present, token), player)


def renew_entry(tournament: Tournament, entrant: int, seen: str, release: bool) -> Done:
    """With `release`, whoever holds the entry loses it too."""
    row = entrant_in(tournament, entrant)
    done = nicknames.renew_link(row, seen)
    if release:
        _hand_over(row, None)
    return done


def _hand_over(row: Entrant, player: Player | None) -> None:
    if row.player_id != (player and player.pk):
        row.tournament.loans.filter(player=row.player_id).delete()
    update(row, player=player)
    for game in byes.games_of(row).exclude(battle=None).select_related("battle", "one", "other"):
        assert game.battle
        for letter, each in (("a", game.one), ("b", game.other)):
            if each == row or (each and each.player_id is None):  # who is played from this phone
                battles.reseat(game.battle, letter, player)
