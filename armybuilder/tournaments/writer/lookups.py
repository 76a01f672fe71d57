"""The entrant that an operation is about."""

from django.utils.translation import gettext as _

from armybuilder.players.models import Player
from armybuilder.site.changes import Refused
from armybuilder.tournaments.access import entries_of
from armybuilder.tournaments.competition import nicknames
from armybuilder.tournaments.competition.boundary import check_in_charge
from armybuilder.tournaments.models import Entrant, Tournament


def entrant_in(tournament: Tournament, pk: int) -> Entrant:
    return nicknames.find(tournament, tournament.present, pk)


def own_entry(tournament: Tournament, by: Player | None, pk: int | None) -> Entrant:
    check_in_charge(tournament)
    entries = entries_of(tournament, by)
    if entrant := (entries.filter(pk=pk) if pk else entries).first():
        return entrant
    raise Refused(_("This browser has no entry here. Ask the organiser for your link."))
