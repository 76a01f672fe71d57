"""A league lends its pack to a member who starts an army there, while its owner offers it."""

from typing import Any

from django.db.models import F, QuerySet

from armybuilder.catalogue.lenders import Lender
from armybuilder.catalogue.models import Pack
from armybuilder.leagues.models import League, Member
from armybuilder.players.models import Player


def lend(league: League, player: Player) -> None:
    league.held_by(player).update(borrows_pack=True)


def _packs_lent(player_id: int) -> QuerySet[Any]:
    return Member.objects.filter(
        player=player_id,
        borrows_pack=True,
        removed_at=None,
        league__deleted_at=None,
        league__organisers__player=F("league__pack__owner"),
    ).values("league__pack")


def _is_offered(pack: Pack) -> bool:
    return League.objects.filter(pack=pack).exists()


def _give_back(player: Player, pack: Pack) -> None:
    player.memberships.filter(league__pack=pack).update(borrows_pack=False)


LENDER = Lender(packs_lent=_packs_lent, is_offered=_is_offered, give_back=_give_back)
