"""Who plays in a tournament."""

import unicodedata
from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.battles import writer as battles
from armybuilder.players.models import Player
from armybuilder.site.changes import Refused
from armybuilder.site.http import new_token
from armybuilder.tournaments import lending, quotas
from armybuilder.tournaments.access import entries_of
from armybuilder.tournaments.deadlines import may_enter, may_return
from armybuilder.tournaments.models import Entrant, Tournament
from armybuilder.tournaments.writer import byes
from armybuilder.tournaments.writer.boundary import (
    Done,
    Stale,
    check_in_charge,
    entrant_in,
    own_entry,
    said_together,
    update,
)
from rules import limits


def _spelling(name: str) -> str:
    """Names that differ only in case, ё, spaces or unseen marks are one. Signs tell them apart."""
    letters = (x for x in unicodedata.normalize("NFKC", name) if unicodedata.category(x) != "Cf")
    return " ".join("".join(letters).casefold().replace("ё", "е").split())


def _taken(entrants: QuerySet[Entrant]) -> set[str]:
    return set(map(_spelling, entrants.values_list("name", flat=True)))


def _check_free(name: str, others: QuerySet[Entrant]) -> None:
    if _spelling(name) in _taken(others):
        raise Refused(_("“%s” is entered already. Choose another name.") % name)


def _check_room(tournament: Tournament, more: int) -> None:
    if tournament.present.count() + more > limits.ENTRANTS:
        raise Refused(_("A tournament holds at most %d players.") % limits.ENTRANTS)


def enter(tournament: Tournament, player: str) -> None:
    """`player` is a name."""
    _check_free(player, tournament.present)
    _check_room(tournament, 1)
    tournament.entrants.create(name=player)


def enter_many(tournament: Tournament, names: Sequence[str]) -> Done:
    taken = _taken(tournament.present)
    new: list[str] = []
    repeated: list[str] = []
    for name in names:
        (repeated if _spelling(name) in taken else new).append(name)
        taken.add(_spelling(name))
    _check_room(tournament, len(new))
    Entrant.objects.bulk_create(Entrant(tournament=tournament, name=name) for name in new)
    text = _("Players added: %d.") % len(new)
    if repeated:
        text += " " + _("Entered already, so not added again: %s.") % ", ".join(repeated)
    return Done(text)


def enter_self(tournament: Tournament, by: Player, player: str) -> None:
    check_in_charge(tournament)
    if not may_enter(tournament):
        raise Refused(_("Entry is closed. Ask the organiser."))
    if entries_of(tournament, by).exists():
        return
    if _spelling(player) in _taken(tournament.present):
        message = _(
            "“%s” is entered already. If that is you, ask the organiser for your link. "
            "If not, choose another name."
        )
        raise Refused(message % player)
    _check_room(tournament, 1)
    quotas.ENTERED.admit(by, 1)
    tournament.entrants.create(name=player, player=by)


def rename(tournament: Tournament, entrant: int, player: str, was: str) -> None:
    row = entrant_in(tournament, entrant)
    if row.name not in (was or row.name, player):
        raise Stale(row.name)
    _check_free(player, tournament.present.exclude(pk=row.pk))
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
    if (row := tournament.entrants.filter(pk=entrant).first()) is None:
        raise Refused(_("That player is no longer in the tournament."))
    if row.removed_at:
        _check_free(row.name, tournament.present)
        _check_room(tournament, 1)
        update(row, removed_at=None)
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
    if (row := tournament.present.filter(token=token).first()) is None:
        raise Refused(_("The link no longer works."))
    _hand_over(row, player)


def renew_entry(tournament: Tournament, entrant: int, seen: str, release: bool) -> Done:
    """With `release`, whoever holds the entry loses it too."""
    row = entrant_in(tournament, entrant)
    if seen != row.token:
        raise Refused(_("The link has just been changed. Look at it again."))
    update(row, token=new_token())
    if release:
        _hand_over(row, None)
    return Done(_("The old link no longer works."))


def _hand_over(row: Entrant, player: Player | None) -> None:
    if row.player_id != (player and player.pk):
        row.tournament.loans.filter(player=row.player_id).delete()
    update(row, player=player)
    for game in byes.games_of(row).exclude(battle=None).select_related("battle", "one", "other"):
        assert game.battle
        for letter, each in (("a", game.one), ("b", game.other)):
            if each == row or (each and each.player_id is None):  # who is played from this phone
                battles.reseat(game.battle, letter, player)
