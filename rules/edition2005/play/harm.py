"""Damage, survival tests and crashes."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules._deprecation import former_names
from rules.battle import _telling, common
from rules.battle._throws import roller
from rules.battle.common import only_for
from rules.battle.ids import UNLISTED, PieceId, TrooperId, UnitId, is_trooper
from rules.battle.table import Impossible, Table
from rules.edition2005 import combat
from rules.edition2005.statlists import Machine, figures_of
from rules.rulebook._wording import flight, flights
from rules.rulebook.play import _figures, hulls
from rules.statlist import Kind


def wound(t: Table, who: PieceId, damage: int, *, shake: bool = True) -> None:
    if not damage or who == UNLISTED:
        return
    if is_trooper(who):
        _emptied(t, common.kill(t, who))
        return
    pilot = t.pilot(who)
    hulls.put_hull(t, who, combat.hull_after(_figures.armor(t, who), damage))
    if pilot and shake:
        survive(t, pilot)


def survive(t: Table, trooper: TrooperId) -> None:
    armor = _figures.armor(t, trooper)
    seat = t.before.seat(trooper)
    by = roller(t, seat, _("pilot")) if seat and t.before.pilot(seat) else roller(t, trooper)
    [roll] = t.roll(_("Survival test"), 6, by=by)
    fate = combat.survival(roll, armor, panic=t.option("panic"))
    _telling.judge_life(t, lives=fate != "dies")
    t.say(
        _("%(who)s tests: %(roll)d against armor %(armor)d."),
        who=t.name(trooper),
        roll=roll,
        armor=armor,
    )
    match fate:
        case "dies":
            _emptied(t, common.kill(t, trooper))
        case "panics":
            t.panicking[trooper] = True
            t.judge(pgettext("a die", "panics"), False)
            t.say(flight(t, trooper))
            t.report.advice += flights(t, [trooper])
            _emptied(t, common.unseat(t, trooper))
        case "lives":
            t.say(_("He lives."))


def _emptied(t: Table, machine: UnitId | None) -> None:
    hulls.emptied(t, machine, wound)


def plastic_hit(t: Table, who: PieceId, power: int, *, fell: bool) -> None:
    if who == UNLISTED:
        t.report.is_attack = False  # what it lost is not known here
        return
    if is_trooper(who):
        if fell:
            wound(t, who, 1)
        else:
            survive(t, who)
        return
    down, pilot = fell or bool(t.down[who]), t.pilot(who)
    if fell:
        common.set_down(t, who, "1")
    wound(t, who, combat.shell_damage(power, down=down), shake=False)
    if pilot:
        [roll] = t.roll(_("Armor test"), combat.shake_die(down=down), by=roller(t, who, _("pilot")))
        hull = _figures.armor(t, who)
        _telling.judge_safety(t, is_safe=not combat.pilot_is_shaken(roll, hull))
        t.say(_("The vehicle rolls %(roll)d against hull %(hull)d."), roll=roll, hull=hull)
        if combat.pilot_is_shaken(roll, hull):
            survive(t, pilot)


def shell_names() -> dict[str, str]:
    return {"shell": _("Shell, 2"), "mine": _("Mortar mine, 3"), "rocket": _("Rocket, 4")}


@only_for(Kind.SQUAD, Kind.VEHICLE, Kind.GUN)
def take_hit(t: Table, unit: UnitId, _value: str) -> None:
    """From an enemy that the battle does not track."""
    if t.kind(unit) is Kind.SQUAD:
        who = t.pick("who", _("Survival test"), t.named(t.on_foot(unit)))
        t.confirm(rolls=True)
        _telling.open_test(t, _("Survival test"), t.name(who))
        survive(t, who)
    elif t.option("plastic"):
        shell = t.pick("shell", _("Plastic shells"), list(shell_names().items()))
        fell = t.flag("fell", _("Hit: it fell"))
        t.confirm(rolls=bool(t.pilot(unit)))
        _telling.open_test(t, _("Take damage"), t.name(unit))
        plastic_hit(t, unit, combat.SHELLS[shell], fell=fell)
    else:
        damage = t.number("damage", _("Damage"), 1)
        t.confirm(rolls=bool(t.pilot(unit)))
        _telling.open_test(t, _("Take damage"), t.name(unit))
        wound(t, unit, damage)


@only_for(Kind.VEHICLE, Kind.GUN)
def set_ammo(t: Table, unit: UnitId, value: str) -> None:
    if t.is_price_only(unit):
        raise Impossible(_("The card has no such choice."))
    pool = figures_of(t.line(unit).entry)
    assert isinstance(pool, Machine)
    common.set_ammo(t, unit, common.mark(value, pool.ammo))


if not TYPE_CHECKING:
    __getattr__ = former_names(
        __name__,
        mend="rules.rulebook.play.hulls.mend",
        set_dead="rules.rulebook.play.hulls.set_dead",
        set_hull="rules.rulebook.play.hulls.set_hull",
    )
