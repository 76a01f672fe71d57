"""Steps by which an order fills in its report."""

from dataclasses import replace

from django.utils.translation import pgettext

from rules.battle._throws import Roller, Throw
from rules.battle.table import Table


def open_attack(t: Table, attacker: Roller, target: str, manner: str = "") -> None:
    t.report.headline = (f"{manner}: " if manner else "") + f"{attacker} → {target}"
    t.report.is_attack, t.report.attacker = True, attacker


def open_test(t: Table, name: str, who: str) -> None:
    """A roll that answers an attack which the battle did not see."""
    t.report.headline, t.report.is_attack = f"{name}: {who}", True


def add_to_headline(t: Table, words: str) -> None:
    t.report.headline += f". {words}"


def advise(t: Table, wording: str, **values: object) -> None:
    """Something to do at the table: it goes in the report as well as the working."""
    t.say(wording, **values)
    t.report.advice.append(t.words[-1])


def judge_life(t: Table, *, lives: bool) -> None:
    t.judge(pgettext("a die", "lives") if lives else pgettext("a die", "dies"), lives)


def judge_contest(t: Table, attack: int, defence: int, *, attacker_wins: bool | None) -> None:
    """Of the last two throws, by their totals. None is a tie that decides nothing."""
    sides = zip(t.report.throws[-2:], (attack, defence), (True, False), strict=True)
    t.report.throws[-2:] = [
        replace(throw, caption=total_of(total), marks=_marks(throw, attacker_wins, is_attacker))
        for throw, total, is_attacker in sides
    ]


def total_of(total: int) -> str:
    return pgettext("a die", "total %d") % total


def _marks(throw: Throw, attacker_wins: bool | None, is_attacker: bool) -> tuple[bool, ...]:
    if attacker_wins is None:
        return ()
    return tuple(attacker_wins == is_attacker and die == max(throw.dice) for die in throw.dice)


def judge_power(t: Table, through: list[bool]) -> None:
    verdict = pgettext("a die", "pierces") if any(through) else pgettext("a die", "stopped")
    t.judge(verdict, *through)


def judge_safety(t: Table, *, is_safe: bool) -> None:
    """Of the roll that may spare a pilot his survival test."""
    t.judge(pgettext("a die", "safe") if is_safe else pgettext("a die", "at risk"), is_safe)
