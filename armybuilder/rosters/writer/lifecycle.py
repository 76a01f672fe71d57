"""Making, deleting, sharing and freezing rosters."""

import re
import uuid
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from armybuilder.catalogue import versions
from armybuilder.catalogue.browsing import packs_for
from armybuilder.formats import roster_json
from armybuilder.formats.frozen import problems_of
from armybuilder.players.models import Player
from armybuilder.rosters import quotas
from armybuilder.rosters.models import Edit, Entry, FrozenRoster, Roster
from armybuilder.rosters.reading import army_of
from armybuilder.site import bulk
from armybuilder.site.http import new_token
from rules import limits
from rules.editions import EDITIONS
from rules.evaluation import evaluate

_VARIANT = r"(?:, (?:variant|вариант) (\d{1,6})| \((?:copy|копия)\))"
_COPIED = ("key", "position", "statlist_id", "plates", "troopers", "equipment", "crew", "price")


def usual_packs(owner: Player) -> list[uuid.UUID]:
    """For a new army. A tournament's versions are for the armies that are built for it."""
    packs = packs_for(owner.pk)
    lent = [pack for pack in packs if pack.is_only_lent]
    replacing = {pk for edition in EDITIONS for pk in versions.packs_with(edition, lent)}
    return [pack.pk for pack in packs if not (pack.came_with_army or pack.pk in replacing)]


@transaction.atomic
def start(owner: Player, idempotency_key: str, **fields: Any) -> tuple[Roster, bool]:
    """Its id comes from the key, so a retry finds the roster it has already made."""
    fields.setdefault("packs", [str(pk) for pk in usual_packs(owner)])
    pk = uuid.uuid5(uuid.NAMESPACE_OID, f"{owner.seed}:{idempotency_key}")
    roster, made = Roster.objects.get_or_create(pk=pk, owner=owner, defaults=fields)
    if made:
        quotas.ARMIES.admit(owner)
    return roster, made


@transaction.atomic
def copy(source: Roster, idempotency_key: str) -> Roster:
    roster, made = start(
        source.owner,
        idempotency_key,
        name=_variant_name(source),
        edition=source.edition,
        faction=source.faction,
        budget=source.budget,
        vehicle_discount=source.vehicle_discount,
        packs=source.packs,
        packs_off=source.packs_off,
    )
    if made:
        rows = source.entries.filter(removed=False).values(*_COPIED, "nickname", "note")
        quotas.check_notes(row["note"] for row in rows)
        Entry.objects.bulk_create(Entry(roster=roster, **row) for row in rows)
    return roster


def _variant_name(source: Roster) -> str:
    """“Patrol, variant 2”, then 3, whichever of them is copied."""
    base = re.sub(rf"{_VARIANT}+$", "", str(source))[: limits.NAME - 20]
    names = source.owner.rosters.filter(deleted_at=None).values_list("name", flat=True)
    kin = (re.fullmatch(re.escape(base) + _VARIANT, name) for name in names)
    last = max((int(found[1] or 1) for found in kin if found), default=1)
    return _("%(name)s, variant %(number)d") % {"name": base, "number": last + 1}


def set_deleted(roster: Roster, *, deleted: bool) -> None:
    roster.deleted_at = timezone.now() if deleted else None
    roster.save(update_fields=["deleted_at"])


def share(roster: Roster) -> None:
    Roster.objects.filter(pk=roster.pk, share_token=None).update(share_token=new_token())
    Roster.objects.filter(pk=roster.pk).update(language=get_language() or "en")


def revoke(roster: Roster) -> None:
    Roster.objects.filter(pk=roster.pk).update(share_token=None)


@transaction.atomic
def freeze(roster: Roster) -> FrozenRoster:
    """An unchanged army keeps the link it already has, which also makes a retry harmless."""
    roster = Roster.objects.select_for_update().get(pk=roster.pk)
    army = army_of(roster)
    document, problems = roster_json.write(evaluate(army)), problems_of(army)
    last = roster.frozen.filter(revoked=False, imported=False).first()
    if last and (last.document, last.problems) == (document, problems):
        return last
    quotas.FROZEN.admit(roster.owner, 1)
    return roster.frozen.create(
        owner=roster.owner, document=document, problems=problems, language=get_language() or "en"
    )


def set_revoked(frozen: FrozenRoster, *, revoked: bool) -> None:
    frozen.revoked = revoked
    frozen.save(update_fields=["revoked"])


def forget_before(moment: datetime) -> None:
    """Drops what only an Undo could have brought back."""
    bulk.delete_in_batches(Roster.objects.filter(deleted_at__lt=moment), size=50)
    bulk.delete_in_batches(Edit.objects.filter(made_at__lt=moment))
    bulk.delete_in_batches(Entry.objects.filter(removed=True, roster__edits=None))
