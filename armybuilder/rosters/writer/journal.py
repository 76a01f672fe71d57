"""Keeps each edit with the steps that undo it, and undoes it on request."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from armybuilder.rosters.models import Edit, Entry, Roster
from armybuilder.site.changes import Receipt, Refused, apply_once
from rules import limits

# One step back: {"roster": {field: value}}, {"entry": key, "set": {...}} or {"swap": [key, key]}.
# It also has "typed" if more typing in the same field may join it, and its label's "language".
# A setting that was changed to mend this one army, and is no choice of format, has "remedy".
Step = dict[str, Any]
_SPENT: list[Step] = [{}]  # in place of steps that are no longer needed; [] means “no change”


@dataclass(frozen=True)
class Change:
    label: str = ""
    undo: list[Step] = field(default_factory=list)
    select: str = ""  # the entry that the player will want to see
    warns: bool = False  # its label must not be missed
    advice: str = ""  # what else it did, which an Undo need not repeat
    restored: frozenset[str] = frozenset()  # the player's settings that an Undo put back


def apply(
    roster: Roster,
    idempotency_key: str,
    operation: Callable[[Roster], Change],
    *,
    typed: bool = False,
) -> Change:
    def record(change: Change) -> Receipt:
        undo = _joined_with_earlier_typing(roster, change.undo) if typed else change.undo
        undo = [step | {"language": get_language()} for step in undo]
        if any("note" in step.get("set", ()) for step in undo):
            _forget_early_notes(roster)
        roster.updated_at = timezone.now()
        roster.save(update_fields=["updated_at"])
        return {"label": change.label, "undo": undo, "undoable": bool(undo)}

    made = apply_once(roster, roster.edits, idempotency_key, lambda: operation(roster), record)
    return made or Change()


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
    last = roster.edits.order_by("pk").last()
    if last is None or not last.undoable or subject(last.undo) != subject(undo):
        return undo
    roster.edits.filter(pk=last.pk).update(undoable=False, undo=_SPENT)
    return list(last.undo)


def note_before_typing(roster: Roster, key: str) -> str:
    """What one Undo would put back in that entry's note, if anything."""
    last = roster.edits.order_by("pk").last()
    steps = last.undo if last and last.undoable else []
    notes = (step.get("set", {}).get("note", "") for step in steps if step.get("entry") == key)
    return next(notes, "")


def _forget_early_notes(roster: Roster) -> None:
    """Leaves room for one more. The edits stay, as proof that a retry is a retry."""
    noted = roster.edits.filter(undo__0__set__has_key="note").order_by("-pk")
    early = noted.values("pk")[limits.NOTE_UNDOS - 1 :]
    roster.edits.filter(pk__in=early).update(undoable=False, undo=_SPENT)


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
    roster.edits.filter(pk=edit.pk).update(undoable=False)
    is_readable = edit.undo[0].get("language") == get_language()
    label = _("Undone: %s") % edit.label if is_readable else _("The last change is undone.")
    chosen = (step.get("roster", ()) for step in edit.undo if not step.get("remedy"))
    return Change(label, select=edit.undo[0].get("entry", ""), restored=frozenset().union(*chosen))


def swap(one: Entry, other: Entry) -> None:
    one.position, other.position = other.position, one.position
    Entry.objects.bulk_update([one, other], ["position"])
