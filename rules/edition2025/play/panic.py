"""A squad that has lost half its troopers tests, once a game."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.battle import _paper, _telling, common
from rules.battle._throws import roller
from rules.battle.common import only_for
from rules.battle.ids import TrooperId, UnitId
from rules.battle.state import BattleState
from rules.battle.table import Impossible, Table
from rules.edition2025 import combat
from rules.rulebook._wording import flight, flights
from rules.rulebook.play import _figures, turns
from rules.statlist import Kind


def _members(board: BattleState, squad: UnitId) -> list[TrooperId]:
    """Not its pilots, nor those who died as pilots."""

    def is_pilot(who: TrooperId) -> bool:
        seat = board.last_seat[who] if board.dead[who] else board.seat(who)
        return seat is not None and board.kind(seat) is Kind.VEHICLE

    return [who for who in board.troopers(squad) if not is_pilot(who)]


def _is_hero(board: BattleState, unit: UnitId) -> bool:
    card = board.line(unit).entry.statlist
    return card is not None and card.is_hero


def _heroes(board: BattleState, squad: UnitId) -> int:
    units = board.units(Kind.SQUAD, side=board.owner(squad))
    return sum(_is_hero(board, unit) and bool(board.living(unit)) for unit in units)


def is_due(board: BattleState, squad: UnitId) -> bool:
    members = _members(board, squad)
    dead = sum(board.dead[who] for who in members)
    if board.tested_nerve[squad] or not combat.must_test_panic(dead, len(members)):
        return False
    return not 0 < board.heroes_then[squad] <= _heroes(board, squad)


def test_all(t: Table) -> None:
    """Those that this attack has shaken. A test that was due already has an order of its own."""
    for squad in t.units(Kind.SQUAD):
        has_lost = any(t.dead[who] and not t.before.dead[who] for who in _members(t, squad))
        if has_lost:
            _paper.settle_size(t, squad)
        if is_due(t, squad) and (has_lost or not is_due(t.before, squad)):
            _test(t, squad)


@only_for(Kind.SQUAD)
def test(t: Table, squad: UnitId, _value: str) -> None:
    """After casualties that were marked by hand."""
    if not is_due(t, squad):
        raise Impossible(_("The card has no such choice."))
    _paper.settle_sizes_first(t, [squad])
    if is_due(t, squad):
        t.remark(_("Half of it is dead. Each of the rest panics on a D6 above his rank."))
        t.confirm(rolls=True)
        t.report.headline = _("Panic test") + f": {t.name(squad)}"
        _test(t, squad)
    else:
        t.say(_("%(who)s has not lost half its troopers."), who=t.name(squad))


def _test(t: Table, squad: UnitId) -> None:
    if heroes := _heroes(t, squad):
        is_led = t.flag(f"hero-{squad}", _("A hero is with %s") % t.name(squad))
        t.remark(_("%s has lost half its troopers, and tests for panic.") % t.name(squad))
        t.confirm(f"hero-stage-{squad}")
        if is_led:
            t.heroes_then[squad] = heroes
            _telling.advise(t, _("%(who)s holds, as a hero is with it."), who=t.name(squad))
            return
    t.tested_nerve[squad] = True
    survivors = [who for who in _members(t, squad) if not t.dead[who]]
    for who in survivors:
        rank = _figures.rank(t, who)
        [roll] = t.roll(_("Panic"), 6, by=roller(t, who))
        holds = not combat.panics(roll, rank)
        t.judge(pgettext("a die", "holds") if holds else pgettext("a die", "panics"), holds)
        t.say(
            _("%(who)s tests for panic: %(roll)d against rank %(rank)d."),
            who=t.name(who),
            roll=roll,
            rank=rank,
        )
        if not holds:
            t.panicking[who] = True
            turns.disengage(t, who)
            common.unseat(t, who)
            t.say(flight(t, who))
    if running := [who for who in survivors if t.panicking[who]]:
        t.report.advice += flights(t, running)
    else:
        t.report.advice.append(_("%s passes its panic test.") % t.name(squad))
