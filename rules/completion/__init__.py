"""Finish my army: legal ways to spend the points that are left.

A completion only adds entries. It may add, within the limit on entries:

- any card on offer that the army may field, as often as the player's unused models allow, but
  a hero only once, and no unit that has only a price;
- a squad whole or, where the edition splits squads, as its first so many troopers;
- a vehicle with its standard fit or, where that changes its cost, with one item more or fewer;
- one stack of plates, where the edition has them. Plates cannot be recorded as owned, so a
  completion from owned models has none.

The finished army is legal and has a pilot in every vehicle. A gun may be short of crew, which is
only a warning, but drafts avoid it. No completion in this space leaves fewer points than the first.
That is proved by meeting a subset-sum bound or, failing that, by exhaustive search; if the search
would take too long, `Outcome.proven` is false.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from rules import limits
from rules.army import Army, Entry
from rules.completion import drafts, exact
from rules.completion.puzzle import HALVES, Option, Plan, Puzzle, puzzle_of, spent
from rules.evaluation import Evaluation, evaluate
from rules.statlist import Statlist

MOST_OFFERS = 3
MOST_POINTS = 50_000  # each half point is a bit in the search's sets
_MENDABLE = {"no-troopers", "no-pilot"}


@dataclass(frozen=True)
class Completion:
    added: Plan
    result: Evaluation  # of the whole army, with the additions last


@dataclass(frozen=True)
class Outcome:
    completions: tuple[Completion, ...] = ()
    reasons: tuple[str, ...] = ()  # why there are none
    proven: bool = True


def complete(
    result: Evaluation, cards: Sequence[Statlist], owned: Mapping[str, int] | None = None
) -> Outcome:
    """`owned` counts models by `Statlist.ref`, those in the army included. None is no limit."""
    if reasons := _obstacles(result):
        return Outcome(reasons=reasons)
    puzzle = puzzle_of(result, cards, owned)
    if puzzle.budget > MOST_POINTS * HALVES:
        return Outcome(reasons=(_too_many(),), proven=False)
    plans, proven = _search(puzzle)
    if not plans:
        reason = _why_none(result, puzzle, owned is not None) if proven else _too_many()
        return Outcome(reasons=(reason,), proven=proven)
    chosen = drafts.most_different(puzzle, plans, MOST_OFFERS)
    return Outcome(tuple(_completion(result.army, plan) for plan in chosen), proven=proven)


def extended(army: Army, entries: Sequence[Entry]) -> Evaluation:
    # No stored key has a space, so these ids are free and no pick points at them.
    added = (replace(army.at_own_price(entry), id=f"new {n}") for n, entry in enumerate(entries))
    return evaluate(replace(army, entries=(*army.entries, *added)))


def is_finished(result: Evaluation) -> bool:
    return result.legal and all(problem.code != "no-pilot" for problem in result.problems)


def _search(puzzle: Puzzle) -> tuple[list[Plan], bool]:
    sums = exact.reachable(puzzle)
    plans, proven = drafts.sketch(puzzle, sums), True
    best = max(map(spent, plans), default=-1)
    if best < exact.bound(puzzle, sums):
        try:
            if (plan := exact.best_plan(puzzle)) and spent(plan) > best:
                plans.append(plan)
        except exact.TooLong:
            proven = False
    # Free cards are worth adding only if they mend something.
    return [plan for plan in plans if spent(plan) or puzzle.needs_mending], proven


def _completion(army: Army, plan: Plan) -> Completion:
    added = tuple(sorted(plan, key=Option.list_order))
    return Completion(added, extended(army, [option.entry for option in added]))


def _obstacles(result: Evaluation) -> tuple[str, ...]:
    if result.left is None:
        return (_("The army has no budget. Set one first."),)
    errors = [p for p in result.problems if p.severity == "error" and p.code not in _MENDABLE]
    if not errors and len(result.lines) >= limits.ENTRIES:
        return (_("An army holds at most %d entries.") % limits.ENTRIES,)
    return tuple(problem.message for problem in errors)


def _too_many() -> str:
    return _("There are too many ways to try. Lower the budget or switch off a pack.")


def _why_none(result: Evaluation, puzzle: Puzzle, from_owned: bool) -> str:
    left = result.edition.amount(result.left or result.over)
    if not puzzle.needs_mending:
        if not result.left:
            return _("There is nothing left to spend.")
        if from_owned:
            return _("None of your unused models can be added for what is left: %s.") % left
        return _("Nothing in this army's packs can be added for what is left: %s.") % left
    rank = puzzle.missing_rank
    need = _("The army needs more troopers.")
    if rank:
        need = _("The army needs more pilots of rank %d or higher.") % rank
    if from_owned:
        return f"{need} " + _("Your unused squads cannot supply them for what is left: %s.") % left
    return f"{need} " + _("No squads in its packs can supply them for what is left: %s.") % left
