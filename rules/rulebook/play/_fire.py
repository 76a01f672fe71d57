"""Steps of shots and grenades that both editions take."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from django.utils.translation import gettext as _

from rules.battle import _telling, common
from rules.battle._throws import roller
from rules.battle.ids import PieceId, TrooperId, UnitId
from rules.battle.table import Table
from rules.chances import TooHeavy
from rules.rulebook.odds import Resolution, Shot, Target
from rules.rulebook.play import attacks, turns
from rules.text import number


def blast_catches(t: Table, who: PieceId) -> None:
    """The next dice are the blast's, against this piece."""
    t.say(_("The blast catches %(who)s."), who=common.target_name(t, who))
    part = _("blast → %s") % common.target_name(t, who)
    t.report.attacker, t.report.victim = replace(t.report.attacker, part=part), ""


def able_to_shoot(t: Table, troopers: Iterable[TrooperId]) -> list[TrooperId]:
    """All of them, those who may shoot or throw first."""

    def declare(who: TrooperId) -> None:
        turns.object_if_in_melee(t, who)
        turns.do(t, who, "shoot")

    return t.least_opposed(troopers, declare)


def forecast(
    t: Table,
    rules: Resolution,
    shots: Sequence[Shot],
    target: Target,
    steps: Decimal,
    cover: int = 0,
) -> None:
    with suppress(TooHeavy):
        if rules.any_hit(shots, steps, cover):
            why = _("No chance: the power is too low for its armor")
        elif cover and rules.any_hit(shots, steps):
            why = _("No chance: it is too far for that cover")
        else:
            why = _("No chance: it is out of reach")
        attacks.forecast(t, rules.volley(shots, target, steps, cover), target, why)


def expected(rules: Resolution, shot: Shot, target: Target, steps: Decimal, cover: int) -> Fraction:
    """For ranking weapons. One too heavy to work out is surely worth firing."""
    try:
        return rules.expected(shot, target, steps, cover)
    except TooHeavy:
        return Fraction(target.strength)


def last_target(t: Table, unit: UnitId) -> str:
    """Of that unit's last volley, or else of its side's."""
    return next(iter(t.aim[unit] or t.aim[t.owner(unit)]), "")


def open_throw(t: Table, thrower: TrooperId, target: PieceId) -> None:
    _telling.open_attack(t, roller(t, thrower), common.target_name(t, target), _("Grenade"))


def grenade_lands(t: Table, thrower: TrooperId, steps: int, distance: Decimal) -> None:
    wording = _("%(who)s throws a grenade %(roll)d steps; the target is at %(distance)s.")
    t.say(wording, who=t.name(thrower), roll=steps, distance=number(distance))
    figures = {"roll": steps, "distance": number(distance)}
    _telling.add_to_headline(t, _("Steps flown: %(roll)d; to the target: %(distance)s") % figures)
