"""A bye is a win only for someone who has come. An organiser can also say so by hand."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from armybuilder.site.changes import Refused
from armybuilder.tournaments.models import Entrant, Game, Tournament
from armybuilder.tournaments.writer.boundary import Done, Stale


def games_of(entrant: Entrant) -> QuerySet[Game]:
    return Game.objects.filter(Q(one=entrant) | Q(other=entrant))


def _is_absent(entrant: Entrant) -> bool:
    """They have played no game, and have left or lost one by forfeit."""
    games = games_of(entrant).exclude(other=None)
    if any(game.winner and not game.forfeit for game in games):
        return False
    lost = (x for x in games if x.forfeit and x.winner != ("a" if x.one_id == entrant.pk else "b"))
    return entrant.dropped or any(lost)


def lapse(entrant: Entrant, current: int, *, this_rounds_anyway: bool = False) -> Done | None:
    """After a drop or a forfeit."""
    byes = games_of(entrant).filter(other=None, lapsed_in=None)
    if not _is_absent(entrant):
        byes = byes.filter(round=current) if this_rounds_anyway else byes.none()
    if byes.update(lapsed_in=current):
        return Done(_("%s: the bye no longer counts as a win.") % entrant)
    return None


def revive(entrant: Entrant, current: int) -> None:
    """After a return or a result. What lapsed in an earlier round, or by hand, stays so."""
    byes = games_of(entrant).filter(lapsed_in=current, forfeit=False)
    if byes.exists() and not _is_absent(entrant):
        (byes.exclude(round=current) if entrant.dropped else byes).update(lapsed_in=None)


def count_bye(tournament: Tournament, game: int, between: int | None, on: str) -> None:
    """`between` is whose bye the page showed."""
    byes = tournament.games.filter(pk=game, other=None)
    if (bye := byes.first()) is None:
        raise Refused(_("That game is no longer in the pairings."))
    if between not in (None, bye.one_id):
        raise Stale(_("the pairings"))
    byes.update(forfeit=on == "0", lapsed_in=None if on == "1" else tournament.current_round())
