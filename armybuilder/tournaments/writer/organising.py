"""Making a tournament, setting it up, and who may run it."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import datetime
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from armybuilder.players.models import Player
from armybuilder.site import bulk
from armybuilder.site.changes import Refused
from armybuilder.site.editions import Format
from armybuilder.tournaments import lending, quotas
from armybuilder.tournaments.competition import running, settings
from armybuilder.tournaments.competition.access import offered_pack, organised_by
from armybuilder.tournaments.competition.boundary import Done, update
from armybuilder.tournaments.models import Entrant, HandedList, Tournament
from armybuilder.tournaments.verdicts import RECHECKED, Terms
from rules import limits

RULES = ("budget", "vehicle_discount", "pack")
_REPEATED = ("edition", "budget", "vehicle_discount", "rounds", "list_per_round", "note")


@dataclass(frozen=True)
class Rechecks:
    """Lists under new rules, each by its key and the stamp that it had."""

    terms: Terms
    cards_too: bool
    verdicts: Mapping[tuple[int, str], dict[str, Any]]


def create(player: Player, idempotency_key: str, name: str, played: Format) -> Tournament:
    fields = {"name": name, **asdict(played)}
    return running.found(Tournament, quotas.TOURNAMENTS, player, idempotency_key, fields)[0]


@transaction.atomic
def repeat(earlier: Tournament, player: Player, idempotency_key: str) -> Tournament:
    """Its settings and its rounds' missions, less its dates. Nobody can offer another's pack."""
    pack = offered_pack(earlier)
    stem = re.sub(r" \(\d+\)$", "", earlier.name)[: limits.NAME - 10]
    taken = set(organised_by(Tournament, player).values_list("name", flat=True))
    fields = {name: getattr(earlier, name) for name in _REPEATED} | {
        "name": next(name for n in count(2) if (name := f"{stem} ({n})") not in taken),
        "pack": pack if pack and pack.owner_id == player.pk else None,
    }
    tournament, made = running.found(
        Tournament, quotas.TOURNAMENTS, player, idempotency_key, fields
    )
    if made:
        for plan in earlier.plans.values("round", "mission", "note", "minutes"):
            tournament.plans.create(**plan)
    return tournament


def recheck_ahead(tournament: Tournament, **fields: Any) -> dict[str, Rechecks | None]:
    """The slow part of `configure`, to be done before the lock is taken."""
    return {"ahead": _rechecks(tournament, fields, None)}


def configure(
    tournament: Tournament, seen: dict[str, str] | None, ahead: Rechecks | None, **fields: Any
) -> None:
    """Lists that are in already are checked again if the rules change."""
    changed = settings.changes(tournament, seen, fields)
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
    if ended := tournament.present.filter(has_leave=True).update(has_leave=False):
        return Done(_("The lists are open, so unused leave to hand in has ended (%d).") % ended)
    return None


def note_what_is_shown(tournament: Tournament) -> None:
    """Hiding lists again does not make their readers forget them."""
    shown = tournament.list_for(tournament.current_round())
    if tournament.revealed and shown > tournament.shown_through and _lists(tournament).exists():
        update(tournament, shown_through=shown)


def renew_link(tournament: Tournament, seen: str, back: bool) -> Done | None:
    done = running.renew_link(tournament, seen, back)
    if not back:
        entered = tournament.present.exclude(player=None).values("player")
        tournament.loans.exclude(player__in=entered).delete()
    return done


def forget_before(moment: datetime) -> None:
    """Drops what only an Undo could have brought back."""
    bulk.delete_in_batches(Tournament.objects.filter(deleted_at__lt=moment), size=1)
    bulk.delete_in_batches(Entrant.objects.filter(removed_at__lt=moment), size=50)
