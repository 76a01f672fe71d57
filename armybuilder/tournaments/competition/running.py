"""Making a competition, its links, and who may run it."""

import uuid
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.players.models import Player
from armybuilder.players.quotas import Quota
from armybuilder.site.changes import Refused
from armybuilder.site.http import new_token
from armybuilder.tournaments.competition.access import C, is_founder
from armybuilder.tournaments.competition.boundary import Done, update
from armybuilder.tournaments.competition.models import Competition


def key_for(model: type[Competition], player: Player, idempotency_key: str) -> uuid.UUID:
    return uuid.uuid5(player.seed, f"{model.kind.page}:{idempotency_key}")


@transaction.atomic
def found(
    model: type[C], quota: Quota, player: Player, idempotency_key: str, fields: Mapping[str, Any]
) -> tuple[C, bool]:
    """With whether it is new, and not a retry's."""
    pk = key_for(model, player, idempotency_key)
    competition, made = model._default_manager.get_or_create(pk=pk, defaults=fields)
    if made:
        competition.organisers.create(player=player, is_founder=True)
        quota.admit(player)
    return competition, made


def close_entry(competition: Competition, on: str) -> Done | None:
    update(competition, entry_closed=on == "1")
    return Done(_("Entry is closed."), {"do": "close-entry", "on": 0}) if on == "1" else None


def renew_link(competition: Competition, seen: str, back: bool) -> Done | None:
    """`seen` is the link on the page, so two taps renew it once."""
    if seen != competition.token or (back and not competition.former_token):
        raise Refused(_("The link has just been changed. Look at it again."))
    if back:
        update(competition, token=competition.former_token, former_token="")
        return None
    update(competition, token=new_token(), former_token=competition.token)
    undo = {"do": "renew-link", "seen": competition.token, "back": 1}
    return Done(_("The old link no longer works. Give players the new one."), undo)


def admit_helper(competition: Competition, player: Player, token: str) -> None:
    """`token` is the one that they came with: it may have been revoked since."""
    if token != competition.helper_token:
        raise Refused(_("The link no longer works."))
    if not competition.organisers.filter(player=player).exists():
        competition.organisers.create(player=player, is_founder=not competition.organisers.exists())


def shut_out_helpers(competition: Competition, by: Player) -> Done:
    _check_founder(competition, by)
    competition.organisers.filter(is_founder=False).delete()
    update(competition, helper_token=new_token())
    return Done(_("Co-organisers are shut out, and their link no longer works."))


def set_deleted(competition: Competition, by: Player, *, deleted: bool) -> None:
    _check_founder(competition, by)
    update(competition, deleted_at=timezone.now() if deleted else None)


def _check_founder(competition: Competition, player: Player) -> None:
    if not is_founder(competition, player):
        raise Refused(competition.kind.not_founder)


def pass_on(competition: Competition, leaver: Player) -> bool:
    """When an organiser deletes their account. Says whether another is left to take it."""
    others = competition.organisers.exclude(player=leaver)
    if heir := others.order_by("-is_founder", "pk").first():
        others.filter(pk=heir.pk).update(is_founder=True)
    return heir is not None
