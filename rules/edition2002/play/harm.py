"""Damage, saves and cover."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from rules import limits
from rules.battle import _telling, common
from rules.battle._throws import roller
from rules.battle.common import only_for
from rules.battle.ids import SideId, TrooperId, UnitId
from rules.battle.table import Impossible, Table
from rules.edition2002 import combat
from rules.edition2002.play import _figures, pieces
from rules.edition2002.play.manoeuvres import detach
from rules.statlist import Kind


def save(t: Table, troopers: Iterable[TrooperId], needed: int = combat.SAVE) -> None:
    for who in troopers:
        armor = _figures.of_trooper(t, who, "armor")
        [roll] = t.roll(_("Save roll"), combat.DIE, by=roller(t, who))
        _telling.judge_life(t, lives=combat.saves(roll, armor, needed))
        wording = _("%(who)s saves: (%(roll)d) + %(armor)d, needing %(needed)d.")
        t.say(wording, who=t.name(who), roll=roll, armor=armor, needed=needed)
        if not combat.saves(roll, armor, needed):
            common.kill(t, who)


def damage(t: Table, unit: UnitId, amount: int) -> None:
    _set_damage(t, unit, t.damage[unit] + amount, _figures.destroyed_at(t, unit))


def _set_damage(t: Table, unit: UnitId, total: int, end: int) -> None:
    _mark_damage(t, unit, min(total, end))
    _set_wreck(t, unit, wrecked=total >= end)


def _mark_damage(t: Table, unit: UnitId, new: int) -> None:
    t.say(_("%(who)s: damage %(old)d → %(new)d."), who=t.name(unit), old=t.damage[unit], new=new)
    t.damage[unit] = new


def _set_wreck(t: Table, unit: UnitId, *, wrecked: bool) -> None:
    pilot = t.pilot(unit)
    common.set_wreck(t, unit, wrecked)
    if pilot and wrecked:
        detach(t, [pilot])


def lose_plates(t: Table, side: SideId, count: int) -> None:
    for stack in t.units(None, side=side):
        if lost := min(count, t.plates[stack]):
            _set_plates(t, stack, t.plates[stack] - lost)
            count -= lost


def _set_plates(t: Table, stack: UnitId, plates: int) -> None:
    t.say("%(who)s: %(old)d → %(new)d.", who=t.name(stack), old=t.plates[stack], new=plates)
    t.plates[stack] = plates


@only_for(Kind.SQUAD)
def roll_saves(t: Table, squad: UnitId, _value: str) -> None:
    """After an attack by an enemy that the battle does not track."""
    troopers = t.picks("troopers", _("Troopers"), t.named(t.living(squad)))
    leaning = t.flag("leaning", _("Left leaning by a shell"))
    t.confirm(rolls=True)
    _telling.open_test(t, _("Saves"), t.name(squad))
    save(t, troopers, combat.LEANING_SAVE if leaning else combat.SAVE)


@only_for(Kind.SQUAD, trooper=True)
def set_dead(t: Table, trooper: TrooperId, value: str) -> None:
    if value != "1":
        common.revive(t, trooper)
    elif not t.dead[trooper]:
        common.kill(t, trooper)


@only_for(Kind.VEHICLE, None)
def set_gauge(t: Table, unit: UnitId, value: str) -> None:
    if t.kind(unit) is None:
        _set_plates(t, unit, common.mark(value, t.line(unit).entry.plates))
    elif t.is_price_only(unit):
        _mark_damage(t, unit, common.mark(value, limits.GAUGE))
    else:
        end = pieces.vehicle(t, unit).destroyed_at
        _set_damage(t, unit, common.mark(value, end), end)


@only_for(Kind.VEHICLE, Kind.GUN)
def set_wreck(t: Table, unit: UnitId, value: str) -> None:
    """For a card with only a price, whose counter has no last mark."""
    if not t.is_price_only(unit):
        raise Impossible(_("The card has no such choice."))
    if t.is_wreck(unit) and value != "1":
        t.say(_("%(who)s is back."), who=t.name(unit))
    _set_wreck(t, unit, wrecked=value == "1")


@only_for(Kind.VEHICLE, Kind.GUN)
def set_ammo(t: Table, unit: UnitId, value: str) -> None:
    if t.is_price_only(unit):
        raise Impossible(_("The card has no such choice."))
    common.set_ammo(t, unit, common.mark(value, pieces.full_ammo(t, unit)))
