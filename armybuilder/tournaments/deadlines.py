"""When a player may enter, come back or hand in a list without the organiser's leave."""

from django.utils.translation import gettext as _

from armybuilder.tournaments.models import Tournament


def may_enter(tournament: Tournament) -> bool:
    return not (tournament.is_shut_to_entry or tournament.games.exists())


def may_return(withdrew_in: int | None, current_round: int) -> bool:
    """Until the next round is paired. They left in a later one if that has been taken back."""
    return withdrew_in is not None and withdrew_in >= current_round


def why_shut(tournament: Tournament, current_round: int, number: int, *, has_list: bool) -> str:
    """Empty while the list of that number is open."""
    if tournament.reveals(number, current_round) or number <= tournament.shown_through:
        return _("Lists have been revealed, so a new or changed one needs the organiser's leave.")
    if tournament.is_past_deadline or (has_list and number <= current_round):
        return _("It is too late to hand in that list. Ask the organiser.")
    return ""
