"""A bye is a win only for someone who has come. An organiser can also say so by hand."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from armybuilder.site.changes import Refused
from armybuilder.tournaments.competition.boundary import Done, Stale, said_together
from armybuilder.tournaments.models import Entrant, Game, Tournament


def games_of(entrant: Entrant) -> QuerySet[Game]:
    return Game.objects.filter(Q(one=entrant) | Q(other=entrant))


def _is_absent(entrant: Entrant) -> bool:
    """They have played no game, and have left or lost one by forfeit."""
    games = games_of(entrant).exclude(other=None)
    if any(game.winner and not game.forfeit for game in games):
        return False
    return entrant.dropped or any(x.forfeit and not _has_won(entrant, x) for x in games)


def _has_won(entrant: Entrant, game: Game) -> bool:
    return game.winner == ("a" if game.one_id == entrant.pk else "b")


def lapse(entrant: Entrant, current: int, *, this_rounds_anyway: bool = False) -> Done | None:
    """After a drop or a forfeit."""
    byes = games_of(entrant).filter(other=None, lapsed_in=None)
    if not _is_absent(entrant):
        byes = byes.filter(round=current) if this_rounds_anyway else byes.none()
    if byes.update(lapsed_in=current):
        return Done(_("%s: the bye no longer counts as a win.") % entrant)
    return None


def doubt_forfeit(entrant: Entrant) -> Done | None:
    """After a drop. Only the organiser knows whether its winner was at the table."""
    forfeits = games_of(entrant).filter(forfeit=True).exclude(other=None)
    won = next((game for game in forfeits if _has_won(entrant, game)), None)
    if won is None or not _is_absent(entrant):
        return None
    text = _("%(name)s keeps the forfeit won in round %(n)d. If they never came, correct it.")
    return Done(text % {"name": entrant, "n": won.round})


def revive(entrant: Entrant, current: int, corrected: int | None = None) -> Done | None:
    """After a return or a result. What lapsed in an earlier round, or by hand, stays so.

    `corrected` is the round of the result: an earlier bye may have lapsed for want of it.
    """
    lapsed = Q(lapsed_in__gte=current)  # in a later round, if that has been taken back
    if corrected:
        lapsed |= Q(round__lt=corrected, lapsed_in__gte=corrected)
    byes = games_of(entrant).filter(lapsed, forfeit=False)
    if entrant.dropped:
        byes = byes.exclude(round=current)
    if not byes.exists() or _is_absent(entrant):
        return None
    byes.update(lapsed_in=None)
    return Done(_("%s: the bye counts as a win again.") % entrant)


def revive_returned(tournament: Tournament, current: int) -> Done | None:
    """After a round is taken back, for those who had come back before that."""
    byes = tournament.games.filter(lapsed_in__gte=current)
    returned = tournament.present.filter(pk__in=byes.values("one"), dropped=False)
    return said_together(*(revive(each, current) for each in returned))


def point_out_lapsed(entrant: Entrant) -> Done | None:
    """After a return. Only the organiser knows whether the drop was a mistake."""
    if bye := games_of(entrant).filter(lapsed_in__isnull=False, forfeit=False).first():
        text = _(
            "%(name)s: the bye of round %(n)d still does not count. "
            "If they were there, count the win on that round's page."
        )
        return Done(text % {"name": entrant, "n": bye.round})
    return None


def count_bye(tournament: Tournament, game: int, between: int | None, on: str) -> None:
    """`between` is whose bye the page showed."""
    byes = tournament.games.filter(pk=game, other=None)
    if (bye := byes.first()) is None:
        raise Refused(_("That game is no longer in the pairings."))
    if between not in (None, bye.one_id):
        raise Stale(_("the pairings"))
    byes.update(forfeit=on == "0", lapsed_in=None if on == "1" else tournament.current_round())
