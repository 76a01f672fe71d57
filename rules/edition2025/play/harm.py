"""Damage by die, and the pilot's two tests."""

from django.utils.translation import gettext as _

from rules.battle import _telling, common
from rules.battle._throws import roller
from rules.battle.common import only_for
from rules.battle.ids import UNLISTED, PieceId, TrooperId, UnitId, is_trooper
from rules.battle.table import Table, listed
from rules.dice import Dice
from rules.edition2025 import combat
from rules.edition2025.play import _heroes, _zones
from rules.rulebook.combat import hull_after, wounds
from rules.rulebook.play import _figures, hulls, pieces
from rules.statlist import Kind


def strike(t: Table, target: PieceId, power: Dice, unlisted_armor: int = 0) -> int:
    """Rolls the power dice and marks the damage, which it gives. The pilot tests afterwards."""
    is_machine = target != UNLISTED and not is_trooper(target)
    armor = unlisted_armor if target == UNLISTED else _figures.armor(t, target)
    if is_machine:
        armor = combat.zone_armor(_zones.zones(t, UnitId(target)), armor)
    rolls = t.roll(_("Power"), power.faces, power.count)
    damage = combat.damage(rolls, power, armor)
    _telling.judge_power(t, through := [wounds(roll, power, armor) for roll in rolls])
    if is_trooper(target):  # a life for each die, whatever its size
        damage = min(sum(through), pieces.lives(t, target))
    t.report.unlisted_damage += damage if target == UNLISTED else 0
    wording = _("Power %(dice)s: %(rolls)s against armor %(armor)d, damage %(damage)d.")
    t.say(wording, dice=power.as_power(), rolls=listed(rolls), armor=armor, damage=damage)
    _mark(t, target, damage)
    return damage


def _mark(t: Table, who: PieceId, damage: int) -> None:
    if not damage or who == UNLISTED:
        return
    if is_trooper(who):
        left = max(pieces.lives(t, who) - damage, 0)
        _heroes.put_lives(t, who, left)
        if not left:
            common.kill(t, who)
    else:
        hulls.put_hull(t, who, hull_after(_figures.armor(t, who), damage))
        if t.is_wreck(who):
            t.report.advice.append(_("Its wreck stays on the table."))


def pilot_of(t: Table, who: PieceId) -> TrooperId | None:
    return None if who == UNLISTED else t.pilot(who)


def wound(t: Table, who: PieceId, damage: int) -> None:
    pilot = pilot_of(t, who)
    _mark(t, who, damage)
    if pilot and damage:
        test_pilot(t, pilot, UnitId(who))


def test_pilot(t: Table, pilot: TrooperId, vehicle: UnitId) -> None:
    """Ruling: a hero who fails it dies, whatever lives he has."""
    hull, by = t.hull[vehicle], roller(t, vehicle, _("pilot"))
    if hull:  # in a wreck the armor test cannot be passed
        [roll] = t.roll(_("Armor test"), 12, by=by)
        t.say(_("Armor test: %(roll)d against hull %(hull)d."), roll=roll, hull=hull)
        is_safe = combat.passes_armor_test(roll, hull)
        _telling.judge_safety(t, is_safe=is_safe)
        if is_safe:
            return
    armor = _figures.armor(t, pilot)
    [roll] = t.roll(_("Survival test"), 6, by=by)
    _telling.judge_life(t, lives=combat.survives(roll, armor))
    t.say(
        _("%(who)s tests: %(roll)d against armor %(armor)d."),
        who=t.name(pilot),
        roll=roll,
        armor=armor,
    )
    if combat.survives(roll, armor):
        t.say(_("He lives."))
        return
    emptied = common.kill(t, pilot)
    t.last_seat[pilot] = vehicle  # even out of a wreck, he died as a pilot
    hulls.emptied(t, emptied, wound)


@only_for(Kind.VEHICLE, Kind.GUN)
def take_hit(t: Table, unit: UnitId, _value: str) -> None:
    """From an enemy that the battle does not track."""
    damage = t.number("damage", _("Damage"), 1)
    _figures.armor(t, unit)  # an unknown hull is asked on the same sheet
    t.confirm(rolls=bool(t.pilot(unit)))
    _telling.open_test(t, _("Take damage"), t.name(unit))
    wound(t, unit, damage)
