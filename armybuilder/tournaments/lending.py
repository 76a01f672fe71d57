"""A tournament lends its pack to its players, for as long as the pack's owner offers it there."""

from typing import Any

from django.db.models import F, QuerySet

from armybuilder.catalogue import browsing
from armybuilder.catalogue.lenders import Lender
from armybuilder.catalogue.models import Pack
from armybuilder.players.models import Player
from armybuilder.tournaments.access import entries_of
from armybuilder.tournaments.competition.access import offered_pack, organises
from armybuilder.tournaments.deadlines import may_enter
from armybuilder.tournaments.models import Loan, Tournament
from rules.statlist import Statlist


def offered_cards(tournament: Tournament) -> list[Statlist]:
    pack = offered_pack(tournament)
    return list(browsing.contents(pack).values()) if pack else []


def lend(tournament: Tournament, player: Player) -> None:
    """To someone who could enter now, or who is in it: to them, a pack that is chosen later too."""
    if tournament.loans.filter(player=player).exists():
        return
    is_in = entries_of(tournament, player).exists() or organises(tournament, player)
    if is_in or (may_enter(tournament) and offered_pack(tournament)):
        tournament.loans.create(player=player)


def recall_from_outsiders(tournament: Tournament) -> None:
    """When its pack changes: they asked for the last one."""
    entered = tournament.present.exclude(player=None).values("player")
    organising = tournament.organisers.values("player")
    tournament.loans.exclude(player__in=entered).exclude(player__in=organising).delete()


def _packs_lent(player_id: int) -> QuerySet[Any]:
    return Loan.objects.filter(
        player=player_id,
        tournament__deleted_at=None,
        tournament__organisers__player=F("tournament__pack__owner"),
    ).values("tournament__pack")


def _is_offered(pack: Pack) -> bool:
    return Tournament.objects.filter(pack=pack).exists()


def _give_back(player: Player, pack: Pack) -> None:
    player.loans.filter(tournament__pack=pack).delete()


LENDER = Lender(packs_lent=_packs_lent, is_offered=_is_offered, give_back=_give_back)
