"""When a player may hand in a list without the organiser's leave."""

from django.utils.translation import gettext as _

from armybuilder.tournaments.models import Tournament


def why_shut(tournament: Tournament, current_round: int, number: int, *, has_list: bool) -> str:
    """Empty while the list of that number is open."""
    if tournament.reveals(number, current_round) or number <= tournament.shown_through:
        return _("Lists have been revealed, so a new or changed one needs the organiser's leave.")
    if tournament.is_past_deadline or (has_list and number <= current_round):
        return _("It is too late to hand in that list. Ask the organiser.")
    return ""
