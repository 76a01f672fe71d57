"""Newer revisions of an army's cards. The owner sees what they would change, and chooses."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from django.utils.translation import gettext as _

from armybuilder.catalogue import moving
from rules.army import Army, Entry
from rules.evaluation import Evaluation, evaluate
from rules.lines import Line
from rules.printing.differences import Difference, differences
from rules.problems import Problem
from rules.statlist import Statlist

Moves = Mapping[tuple[str, str], str]  # new refs, by edition and old ref


@dataclass(frozen=True)
class CardChange:
    name: str
    differences: list[Difference]
    remark: str  # why the newer card is as it is


@dataclass(frozen=True)
class Update:
    now: Evaluation
    after: Evaluation
    keys: Mapping[str, int]  # of the newer cards, by `Statlist.ref`
    cards: Sequence[CardChange]
    losses: Sequence[str]  # the player's choices that the newer cards do not allow
    fingerprint: str = ""  # of what it does to the army, in any language

    @property
    def names(self) -> str:
        return ", ".join(dict.fromkeys(card.name for card in self.cards))

    @property
    def new_problems(self) -> list[Problem]:
        known = {(each.code, each.entry) for each in self.now.problems}
        return [each for each in self.after.problems if (each.code, each.entry) not in known]

    @property
    def reasons(self) -> list[Problem]:
        """For its verdict: what is new, or else the first error that stays."""
        errors = [each for each in self.after.problems if each.severity == "error"]
        return self.new_problems or errors[:1]

    def judged_by(self, budget: Decimal | None, vehicle_discount: int) -> "Update":
        """The same update, with the totals and verdicts of a tournament."""
        now, after = (
            evaluate(replace(each.army, budget=budget, vehicle_discount=vehicle_discount))
            for each in (self.now, self.after)
        )
        return replace(self, now=now, after=after)


def moves_in(armies: Iterable[Army], current: Iterable[Statlist]) -> Moves:
    """Asks the database only if an army has a player's card that is no longer on offer."""
    offered = {(card.edition, card.ref) for card in current if card.pack}
    cards = (entry.statlist for army in armies for entry in army.entries if entry.statlist)
    return moving.new_refs(card for card in cards if (card.edition, card.ref) not in offered)


def update_for(
    result: Evaluation, current: Mapping[int, Statlist], moves: Moves | None = None
) -> Update | None:
    """`current` holds today's cards by their keys. None if the army has no older ones."""
    moves = moves_in([result.army], current.values()) if moves is None else moves
    by_ref = {card.ref: (key, card) for key, card in current.items()}
    entries, keys, losses = [], {}, []
    changes: dict[tuple[str, int], CardChange] = {}
    for entry in result.army.entries:
        key, new = by_ref.get(moves.get((result.army.edition, entry.ref), entry.ref), (0, None))
        if (old := entry.statlist) and new and _is_newer(new, old):
            keys[new.ref] = key
            if (old.ref, old.revision) not in changes:
                changes[old.ref, old.revision] = _change(old, new)
            losses += taken_off(entry, new)
            entry = on_card(entry, new)
        entries.append(entry)
    if not keys:
        return None
    moved, kept = evaluate(replace(result.army, entries=tuple(entries))), []
    for before, line in zip(result.lines, moved.lines, strict=True):
        unseated = dict(_unqualified(before, line))
        crew = tuple(None if n in unseated else pick for n, pick in enumerate(line.entry.crew))
        kept.append(replace(line.entry, crew=crew))
        losses += unseated.values()
    after = evaluate(replace(result.army, entries=tuple(kept)))
    update = Update(result, after, keys, list(changes.values()), list(dict.fromkeys(losses)))
    return replace(update, fingerprint=_fingerprint(update))


def _is_newer(new: Statlist, old: Statlist) -> bool:
    if new.ref == old.ref:
        return new.revision != old.revision
    return replace(new, id=old.id, pack=old.pack, revision=old.revision) != old  # it was moved


def _fingerprint(update: Update) -> str:
    verdicts = [(each.total, each.legal) for each in (update.now, update.after)]
    problems = [(each.code, each.entry) for each in update.new_problems]
    shown = (sorted(update.keys.values()), verdicts, problems, len(update.losses))
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


def _change(old: Statlist, new: Statlist) -> CardChange:
    remark = str((new.provenance and new.provenance.remark) or "")
    return CardChange(str(new.name), differences(old, new), remark)


def on_card(entry: Entry, card: Statlist) -> Entry:
    """With every choice that the other card still offers."""
    troopers = tuple(n for n in entry.troopers or () if n <= card.size) or None
    equipment = None
    if entry.equipment is not None and entry.statlist and card.chooses_weapons:
        equipment = tuple(entry.statlist.carry_over(entry.mounted, card))
    return replace(entry, statlist=card, troopers=troopers, equipment=equipment)


def taken_off(entry: Entry, card: Statlist) -> list[str]:
    """A sentence about the chosen items that the other card lacks, if there are any."""
    if not (entry.equipment and (old := entry.statlist) and card.chooses_weapons):
        return []
    lost = sorted(set(entry.equipment) - old.boxes_on(card).keys())
    names = ", ".join(dict.fromkeys(str(old.arsenal[box - 1].name) for box in lost))
    return [_("No longer on the card, and taken off: %s") % names] if lost else []


def _unqualified(before: Line, after: Line) -> Iterator[tuple[int, str]]:
    """The seats whose troopers qualified, and on the newer cards do not."""
    for index, (was, seat) in enumerate(zip(before.seats, after.seats, strict=False)):
        if not was.occupant or was.occupant.rank < before.crew_need.rank:
            continue
        values = {"unit": after.label, "rank": after.crew_need.rank, "who": was.who}
        # An automatic seat that another trooper has filled is nothing to tell of.
        man = seat.occupant if was.picked else None if seat.occupant else was.occupant
        if was.picked and not seat.picked:
            yield index, _("%(who)s is not on the newer card, and leaves %(unit)s.") % values
        elif man and man.rank < after.crew_need.rank:
            wording = _(
                "%(unit)s now takes rank %(rank)d. %(who)s has rank %(has)d, and leaves it."
            )
            yield index, wording % (values | {"has": man.rank})
