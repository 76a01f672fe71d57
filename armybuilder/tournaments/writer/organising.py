"""Making a tournament, setting it up, and who may run it."""

import uuid
from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from armybuilder.formats import roster_json
from armybuilder.players.models import Player
from armybuilder.site.changes import Receipt, Refused, apply_once
from armybuilder.site.http import new_token
from armybuilder.tournaments.models import HandedList, Tournament
from armybuilder.tournaments.writer.entries import hand_in
from rules.edition import Edition

RULES = ("edition", "budget", "vehicle_discount", "pack")


@transaction.atomic
def create(player: Player, idempotency_key: str, name: str, edition: Edition) -> Tournament:
    fields = {"name": name, "edition": edition.key, "budget": edition.default_budget}
    pk = uuid.uuid5(player.seed, f"tournament:{idempotency_key}")
    tournament, made = Tournament.objects.get_or_create(pk=pk, defaults=fields)
    if made:
        tournament.organisers.create(player=player, is_founder=True)
    return tournament


def apply(tournament: Tournament, idempotency_key: str, operation: Callable[[], object]) -> None:
    def record(_outcome: object) -> Receipt:
        tournament.version += 1
        tournament.save(update_fields=["version"])
        return {}

    apply_once(tournament, tournament.actions, idempotency_key, operation, record)


def configure(tournament: Tournament, **fields: Any) -> None:
    """Lists that are in already are checked again if the rules change."""
    lists = HandedList.objects.filter(entrant__tournament=tournament)
    changed = {name for name, value in fields.items() if getattr(tournament, name) != value}
    if "edition" in changed and lists.exists():
        raise Refused(_("Lists have been handed in, so the edition cannot change."))
    if fields.get("rounds", tournament.rounds) < tournament.current_round():
        raise Refused(_("More rounds than that have been paired."))
    for name in changed:
        setattr(tournament, name, fields[name])
    tournament.save(update_fields=changed)
    for each in lists if changed.intersection(RULES) else ():
        hand_in(tournament, each.entrant, each.round, roster_json.read(each.document))


def reveal_lists(tournament: Tournament, on: str) -> None:
    configure(tournament, revealed=on == "1")


def admit_helper(tournament: Tournament, player: Player, token: str) -> None:
    """`token` is the one that they came with: it may have been revoked since."""
    if token != tournament.helper_token:
        raise Refused(_("The link no longer works."))
    if not tournament.organisers.filter(player=player).exists():
        tournament.organisers.create(player=player)


def shut_out_helpers(tournament: Tournament, by: Player) -> None:
    if not tournament.organisers.filter(player=by, is_founder=True).exists():
        raise Refused(_("Only the tournament's founder can do that."))
    tournament.organisers.filter(is_founder=False).delete()
    configure(tournament, helper_token=new_token())
