"""Making a tournament, setting it up, and who may run it."""

import uuid
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.players.models import Player
from armybuilder.site import bulk
from armybuilder.site.changes import Refused
from armybuilder.site.editions import Format
from armybuilder.site.http import new_token
from armybuilder.tournaments import lending, quotas
from armybuilder.tournaments.models import Entrant, HandedList, Tournament
from armybuilder.tournaments.settings_seen import settings_of
from armybuilder.tournaments.verdicts import RECHECKED, Terms
from armybuilder.tournaments.writer.boundary import Done, update

RULES = ("budget", "vehicle_discount", "pack")


class SettingsChanged(Refused):
    pass


@dataclass(frozen=True)
class Rechecks:
    """Lists under new rules, each by its key and the stamp that it had."""

    terms: Terms
    cards_too: bool
    verdicts: Mapping[tuple[int, str], dict[str, Any]]


@transaction.atomic
def create(player: Player, idempotency_key: str, name: str, played: Format) -> Tournament:
    fields = {"name": name, **asdict(played)}
    pk = uuid.uuid5(player.seed, f"tournament:{idempotency_key}")
    tournament, made = Tournament.objects.get_or_create(pk=pk, defaults=fields)
    if made:
        tournament.organisers.create(player=player, is_founder=True)
        quotas.TOURNAMENTS.admit(player)
    return tournament


def recheck_ahead(tournament: Tournament, **fields: Any) -> dict[str, Rechecks | None]:
    """The slow part of `configure`, to be done before the lock is taken."""
    return {"ahead": _rechecks(tournament, fields, None)}


def configure(
    tournament: Tournament, seen: dict[str, str] | None, ahead: Rechecks | None, **fields: Any
) -> None:
    """Lists that are in already are checked again if the rules change."""
    changed = {name: value for name, value in fields.items() if getattr(tournament, name) != value}
    if changed and seen not in (None, settings_of(tournament)):
        message = _("Not saved: the settings have changed meanwhile. Check them, and save again.")
        raise SettingsChanged(message)
    if "edition" in changed:
        if _lists(tournament).filter(entrant__removed_at=None).exists():
            raise Refused(_("Lists have been handed in, so the edition cannot change."))
        _lists(tournament).delete()  # those of removed players
    if fields["rounds"] < tournament.current_round():
        raise Refused(_("More rounds than that have been paired."))
    if rechecks := _rechecks(tournament, fields, ahead):
        for (pk, _stamp), verdict in rechecks.verdicts.items():
            HandedList.objects.filter(pk=pk).update(**{name: verdict[name] for name in RECHECKED})
    if "pack" in changed:
        lending.recall_from_outsiders(tournament)
    update(tournament, **changed)
    note_what_is_shown(tournament)


def _rechecks(
    tournament: Tournament, fields: Mapping[str, Any], ahead: Rechecks | None
) -> Rechecks | None:
    """Only a list that has changed since `ahead` is read again."""
    if all(getattr(tournament, name) == fields[name] for name in RULES):
        return None
    cards_too = tournament.pack != fields["pack"]
    terms = ahead.terms if ahead else Terms.given(*(fields[name] for name in RULES))
    known = ahead.verdicts if ahead and ahead.cards_too == cards_too else {}
    keys = set(_lists(tournament).values_list("pk", "stamp"))
    verdicts = {key: known[key] for key in keys & known.keys()}
    unknown = _lists(tournament).filter(pk__in=[pk for pk, _stamp in keys - known.keys()])
    for handed in unknown.defer("previous"):
        verdicts[handed.pk, handed.stamp] = terms.recheck(handed, cards_too=cards_too)
    return Rechecks(terms, cards_too, verdicts)


def _lists(tournament: Tournament) -> QuerySet[HandedList]:
    return HandedList.objects.filter(entrant__tournament=tournament)


def reveal_lists(tournament: Tournament, on: str) -> Done | None:
    shows_more = on == "1" and not tournament.revealed
    update(tournament, revealed=on == "1")
    note_what_is_shown(tournament)
    return end_leave(tournament) if shows_more else None


def end_leave(tournament: Tournament) -> Done | None:
    """Leave given while lists were hidden is no leave to answer them."""
    if count := tournament.present.filter(has_leave=True).update(has_leave=False):
        return Done(_("The lists are open, so unused leave to hand in has ended (%d).") % count)
    return None


def note_what_is_shown(tournament: Tournament) -> None:
    """Hiding lists again does not make their readers forget them."""
    shown = tournament.list_for(tournament.current_round())
    if tournament.revealed and shown > tournament.shown_through and _lists(tournament).exists():
        update(tournament, shown_through=shown)


def close_entry(tournament: Tournament, on: str) -> Done | None:
    update(tournament, entry_closed=on == "1")
    return Done(_("Entry is closed."), {"do": "close-entry", "on": 0}) if on == "1" else None


def renew_link(tournament: Tournament, seen: str, back: bool) -> Done | None:
    """`seen` is the link on the page, so two taps renew it once."""
    if seen != tournament.token or (back and not tournament.former_token):
        raise Refused(_("The link has just been changed. Look at it again."))
    if back:
        update(tournament, token=tournament.former_token, former_token="")
        return None
    update(tournament, token=new_token(), former_token=tournament.token)
    tournament.loans.exclude(
        player__in=tournament.present.exclude(player=None).values("player")
    ).delete()
    undo = {"do": "renew-link", "seen": tournament.token, "back": 1}
    return Done(_("The old link no longer works. Give players the new one."), undo)


def admit_helper(tournament: Tournament, player: Player, token: str) -> None:
    """`token` is the one that they came with: it may have been revoked since."""
    if token != tournament.helper_token:
        raise Refused(_("The link no longer works."))
    if not tournament.organisers.filter(player=player).exists():
        tournament.organisers.create(player=player, is_founder=not tournament.organisers.exists())


def shut_out_helpers(tournament: Tournament, by: Player) -> Done:
    _check_founder(tournament, by)
    tournament.organisers.filter(is_founder=False).delete()
    update(tournament, helper_token=new_token())
    return Done(_("Co-organisers are shut out, and their link no longer works."))


def set_deleted(tournament: Tournament, by: Player, *, deleted: bool) -> None:
    _check_founder(tournament, by)
    update(tournament, deleted_at=timezone.now() if deleted else None)


def _check_founder(tournament: Tournament, player: Player) -> None:
    if not tournament.organisers.filter(player=player, is_founder=True).exists():
        raise Refused(_("Only the tournament's founder can do that."))


def forget_before(moment: datetime) -> None:
    """Drops what only an Undo could have brought back."""
    bulk.delete_in_batches(Tournament.objects.filter(deleted_at__lt=moment), size=1)
    bulk.delete_in_batches(Entrant.objects.filter(removed_at__lt=moment), size=50)
