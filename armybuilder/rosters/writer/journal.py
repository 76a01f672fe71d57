"""Runs an operation exactly once, and undoes it on request."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from armybuilder.rosters.models import Edit, Entry, Roster
from armybuilder.site.prepared import prepared, renew, update

# One step back: {"roster": {field: value}}, {"entry": key, "set": {...}} or {"swap": [key, key]}.
# It also has "typed" if more typing in the same field may join it, and its label's "language".
Step = dict[str, Any]


class Refused(Exception):
    """An edit that cannot be made. The message is for the player."""


@dataclass(frozen=True)
class Change:
    label: str = ""
    undo: list[Step] = field(default_factory=list)
    select: str = ""  # the entry that the player will want to see
    warns: bool = False  # its label must not be missed
    advice: str = ""  # what else it did, which an Undo need not repeat


def apply(
    roster: Roster,
    idempotency_key: str,
    operation: Callable[[Roster], Change],
    *,
    typed: bool = False,
) -> Change:
    """The lock puts edits in one order, and the key makes a retry harmless."""
    with transaction.atomic():
        renew(roster, _locked(roster.pk))
        if _made_with(roster.pk, idempotency_key):
            return Change()
        change = operation(roster)
        undo = _joined_with_earlier_typing(roster, change.undo) if typed else change.undo
        undo = [step | {"language": get_language()} for step in undo]
        Edit.objects.create(
            roster=roster, once=idempotency_key, label=change.label, undo=undo, undoable=bool(undo)
        )
        update(roster, updated_at=timezone.now())
    return change


@prepared
def _locked(pk: UUID) -> QuerySet[Roster]:
    rosters = Roster.objects.select_for_update(of=["self"]).select_related("faction")
    return rosters.filter(pk=pk).order_by()


@prepared
def _made_with(roster_pk: UUID, idempotency_key: str) -> QuerySet[Edit, tuple[int]]:
    return Edit.objects.filter(roster=roster_pk, once=idempotency_key).values_list("pk")


@prepared
def _latest(roster_pk: UUID) -> QuerySet[Edit]:
    return Edit.objects.filter(roster=roster_pk).order_by("-pk")[:1]


def _joined_with_earlier_typing(roster: Roster, undo: list[Step]) -> list[Step]:
    """Text is saved as it is typed, but one Undo takes the whole of it back."""

    def subject(steps: list[Step]) -> list[tuple[Any, set[str]]]:
        return [
            (step.get("entry"), {*step.get("set", ()), *step.get("roster", ())})
            for step in steps
            if step.get("typed")
        ]

    if not undo:
        return undo
    undo = [step | {"typed": True} for step in undo]
    last = next(iter(_latest(roster.pk)), None)
    if last is None or not last.undoable or subject(last.undo) != subject(undo):
        return undo
    update(last, undoable=False)
    return list(last.undo)


def _fields(steps: list[Step]) -> set[tuple[str | None, str]]:
    return {
        (s.get("entry"), name) for s in steps for name in (*s.get("set", ()), *s.get("roster", ()))
    }


def undo(roster: Roster, meant: QuerySet[Edit]) -> Change:
    """Takes back the last of these edits, unless another tab has built on it since."""
    edit = meant.filter(undoable=True).order_by("id").last()
    if edit is None:
        raise Refused(_("There is nothing to undo."))
    later = roster.edits.filter(undoable=True, pk__gt=edit.pk).values_list("undo", flat=True)
    hides = {entry for entry, name in _fields(edit.undo) if name == "removed"}
    touched = {field for steps in later for field in _fields(steps)}
    if touched & _fields(edit.undo) or hides & {entry for entry, _name in touched}:
        raise Refused(_("The army has changed in another tab. Look again before you undo."))
    for step in reversed(edit.undo):
        if "swap" in step:
            swap(*roster.entries.filter(key__in=step["swap"]))
        elif "entry" in step:
            roster.entries.filter(key=step["entry"]).update(**step["set"])
        else:
            Roster.objects.filter(pk=roster.pk).update(**step["roster"])
            roster.refresh_from_db()
    update(edit, undoable=False)
    is_readable = edit.undo[0].get("language") == get_language()
    label = _("Undone: %s") % edit.label if is_readable else _("The last change is undone.")
    return Change(label, select=edit.undo[0].get("entry", ""))


def swap(one: Entry, other: Entry) -> None:
    one.position, other.position = other.position, one.position
    Entry.objects.bulk_update([one, other], ["position"])
