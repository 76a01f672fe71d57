"""Newer revisions of an army's cards, and packs' versions. The owner sees them, and chooses."""

import hashlib
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from uuid import UUID

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from armybuilder.catalogue import moving
from armybuilder.rosters.successors import Moves, Successors
from rules.army import Army, Entry
from rules.evaluation import Evaluation, evaluate
from rules.lines import Line
from rules.printing.cards import catalogue_card
from rules.printing.differences import Difference, differences
from rules.problems import Problem
from rules.statlist import Statlist


@dataclass(frozen=True)
class CardChange:
    name: str
    differences: list[Difference]
    remark: str  # why the newer card is as it is
    reason: str = ""  # why another card takes its place, where it is no mere revision


@dataclass(frozen=True)
class Contest:
    """Several packs replace a card that the army holds. Only its owner can say which is meant."""

    name: str
    versions: list[tuple[int, str]]  # each one's key, and its words


@dataclass(frozen=True)
class Update:
    now: Evaluation
    after: Evaluation
    keys: Mapping[str, int]  # of the newer cards, by `Statlist.ref`
    cards: Sequence[CardChange]
    losses: Sequence[str]  # the player's choices that the newer cards do not allow
    fingerprint: str = ""  # of what it does to the army, in any language
    # The names of the packs whose versions it takes in the place of other cards, by their ids.
    packs: Mapping[UUID, str] = field(default_factory=dict)

    @property
    def changes_versions(self) -> bool:
        return any(card.reason for card in self.cards)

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
    """Asks the database only if an army has a card that is no longer on offer."""
    offered = {(card.edition, card.ref) for card in current}
    cards = (entry.statlist for army in armies for entry in army.entries if entry.statlist)
    return moving.new_refs(card for card in cards if (card.edition, card.ref) not in offered)


def update_for(
    result: Evaluation,
    current: Mapping[int, Statlist],
    moves: Moves | None = None,
    passed_over: Container[UUID | None] = (),
) -> Update | None:
    """`current` holds today's cards by their keys. None if the army has no older ones.

    The versions of packs that are `passed_over` count as gone.
    """
    moves = moves_in([result.army], current.values()) if moves is None else moves
    successors = Successors(current, moves, passed_over)
    entries, keys, losses, packs = [], {}, [], {}
    changes: dict[tuple[str, int], CardChange] = {}
    for entry in result.army.entries:
        if (old := entry.statlist) and len(found := successors.of(old)) == 1:
            [new] = found
            keys[new.ref] = successors.keys[new.ref]
            if new.pack and new.replaces and new.ref != old.ref:
                packs[new.pack] = new.pack_name
            if (old.ref, old.revision) not in changes:
                changes[old.ref, old.revision] = _change(old, new, (old.edition, old.ref) in moves)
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
    return replace(update, fingerprint=_fingerprint(update), packs=packs)


def contests_in(army: Army, successors: Successors) -> list[Contest]:
    held = {entry.ref: entry.statlist for entry in army.entries if entry.statlist}
    contests = {
        found[0].replaces: Contest(
            str(card.name), [(successors.keys[x.ref], _offer(x)) for x in found]
        )
        for card in held.values()
        if len(found := successors.of(card)) > 1
    }
    return list(contests.values())


def _offer(version: Statlist) -> str:
    """With its cost, as two packs may have one name."""
    return f"{version.version_label} · {catalogue_card(version).cost}"


def _fingerprint(update: Update) -> str:
    verdicts = [(each.total, each.legal) for each in (update.now, update.after)]
    problems = [(each.code, each.entry) for each in update.new_problems]
    shown = (sorted(update.keys.values()), verdicts, problems, len(update.losses))
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


def _change(old: Statlist, new: Statlist, was_moved: bool) -> CardChange:
    remark = str((new.provenance and new.provenance.remark) or "")
    names = {"name": old.name, "pack": Truncator(new.pack_name).chars(40)}
    reason = _reason(old, new, was_moved) % names
    return CardChange(str(new.name), differences(old, new), remark, reason)


def _reason(old: Statlist, new: Statlist, was_moved: bool) -> str:
    if new.replaces and (new.ref != old.ref or not old.replaces):
        return _("%(name)s: the version from “%(pack)s” takes its place.")
    if old.pack and not new.pack and (was_moved or not old.replaces):
        return _("%(name)s: the bundled card takes the place of the pack's.")
    if old.pack and not new.pack:
        return _("%(name)s: back to the bundled card, as that version is not in use here.")
    if was_moved and not old.pack:
        return _("%(name)s: it has left the catalogue, and this card takes its place.")
    return ""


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
