"""Damage, survival tests and crashes."""

from django.utils.translation import gettext as _

from rules.battle import common
from rules.battle.common import only_for
from rules.battle.ids import UNLISTED, PieceId, TrooperId, UnitId, is_trooper
from rules.battle.table import Table
from rules.edition2005 import combat
from rules.edition2005.play import pieces
from rules.statlist import Kind


def wound(t: Table, who: PieceId, damage: int, *, shake: bool = True) -> None:
    if not damage or who == UNLISTED:
        return
    if is_trooper(who):
        _emptied(t, common.kill(t, who))
        return
    pilot = t.pilot(who)
    _set_hull(t, who, combat.hull_after(pieces.armor(t, who), damage))
    if pilot and shake:
        survive(t, pilot)


def survive(t: Table, trooper: TrooperId) -> None:
    armor = pieces.armor(t, trooper)
    [roll] = t.roll(_("Survival test"), 6)
    t.say(
        _("%(who)s tests: %(roll)d against armor %(armor)d."),
        who=t.name(trooper),
        roll=roll,
        armor=armor,
    )
    match combat.survival(roll, armor, panic=t.option("panic")):
        case "dies":
            _emptied(t, common.kill(t, trooper))
        case "panics":
            t.panicking[trooper] = True
            wording = _(
                "He panics and runs %(steps)d toward the nearest edge. Off the table, he is lost."
            )
            t.say(wording, steps=pieces.trooper(t, trooper).speed)
            _emptied(t, common.unseat(t, trooper))
        case "lives":
            t.say(_("He lives."))


def _emptied(t: Table, machine: UnitId | None) -> None:
    if machine and pieces.chassis(t, machine) == "flyer":
        [roll] = t.roll(_("Crash landing"), 6)
        t.say(_("%(who)s crash-lands: damage %(damage)d."), who=t.name(machine), damage=roll)
        wound(t, machine, roll)


def _set_hull(t: Table, machine: UnitId, hull: int) -> None:
    t.say(
        _("%(who)s: hull %(old)d → %(new)d."),
        who=t.name(machine),
        old=pieces.armor(t, machine),
        new=hull,
    )
    t.hull[machine] = hull
    common.set_wreck(t, machine, hull == 0)


def mend(t: Table, machine: UnitId, points: int) -> None:
    _set_hull(t, machine, min(pieces.armor(t, machine) + points, pieces.machine(t, machine).hull))
    if t.down[machine]:
        common.set_down(t, machine, "0")


def plastic_hit(t: Table, who: PieceId, power: int, *, fell: bool) -> None:
    if who == UNLISTED:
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
        [roll], hull = t.roll(_("Pilot"), combat.shake_die(down=down)), pieces.armor(t, who)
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
        survive(t, who)
    elif t.option("plastic"):
        shell = t.pick("shell", _("Plastic shells"), list(shell_names().items()))
        fell = t.flag("fell", _("Hit: it fell"))
        t.confirm(rolls=bool(t.pilot(unit)))
        plastic_hit(t, unit, combat.SHELLS[shell], fell=fell)
    else:
        damage = t.number("damage", _("Damage"), 1)
        t.confirm(rolls=bool(t.pilot(unit)))
        wound(t, unit, damage)


@only_for(Kind.SQUAD, trooper=True)
def set_dead(t: Table, trooper: TrooperId, value: str) -> None:
    if value != "1":
        common.revive(t, trooper)
    elif not t.dead[trooper]:
        wound(t, trooper, 1)


@only_for(Kind.VEHICLE, Kind.GUN)
def set_hull(t: Table, unit: UnitId, value: str) -> None:
    _set_hull(t, unit, common.mark(value, pieces.machine(t, unit).hull))


@only_for(Kind.VEHICLE, Kind.GUN)
def set_ammo(t: Table, unit: UnitId, value: str) -> None:
    common.set_ammo(t, unit, common.mark(value, pieces.machine(t, unit).ammo))
