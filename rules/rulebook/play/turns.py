"""Rounds, activations and moving."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from rules._deprecation import former_names
from rules.battle import common
from rules.battle._throws import Roller
from rules.battle.common import only_for
from rules.battle.ids import PieceId, SideId, TrooperId, UnitId, is_trooper, unit_of
from rules.battle.state import BattleState
from rules.battle.table import Impossible, Table
from rules.rulebook.play import pieces
from rules.rulebook.statlists import Vehicle
from rules.statlist import Kind

WHOLE = "whole"  # a deed that takes the whole activation


def join(t: Table, side: SideId, _value: str) -> None:
    for unit in (unit for unit in t.machines(side) if not t.is_price_only(unit)):
        t.hull[unit] = pieces.machine(t, unit).hull
        if (pool := pieces.machine(t, unit).ammo_pool) is not None:
            t.ammo[unit] = pool
    common.seat_crews(t, side)
    if not t.round:
        for name in ("ammo", "blasts", "jumps"):
            t.options[name] = True
        next_round(t, "", "")
    elif t.round_is_untouched:
        _initiative(t)


def next_round(t: Table, _who: str, seen: str) -> None:
    if common.begin_round(t, seen):
        _initiative(t)


def _initiative(t: Table) -> None:
    rolls = dict.fromkeys(t.armies, 0)
    while len(set(rolls.values())) < len(rolls):
        rolls = {
            side: t.roll(_("Initiative"), 12, by=Roller(t.side_name(side)))[0] for side in t.armies
        }
    t.turn = winner = max(rolls, key=lambda side: rolls[side])
    if len(rolls) > 1:
        wording = _("Initiative %(rolls)s: %(army)s sets the order.")
        t.say(wording, rolls=" : ".join(map(str, rolls.values())), army=t.side_name(winner))


def has_acted(board: BattleState, unit: UnitId) -> bool:
    return board.acted[unit]


def waiting(board: BattleState, side: SideId) -> list[UnitId]:
    units = board.units(Kind.SQUAD, Kind.VEHICLE, side=side)
    return [unit for unit in units if is_waiting(board, unit)]


def is_waiting(board: BattleState, unit: UnitId) -> bool:
    return not has_acted(board, unit) and bool(board.pilot(unit) or board.on_foot(unit))


def activate(t: Table, unit: UnitId) -> None:
    """Giving an order to another unit ends the last one's activation."""
    if (active := t.active) == unit:
        return
    if active:
        finish(t, UnitId(active))
    side = t.owner(unit)
    t.object_if(has_acted(t, unit), _("%(who)s cannot act again this round."), who=t.name(unit))
    if t.turn != side and waiting(t, t.turn):
        t.object_if(True, _("It is the turn of %(army)s."), army=t.side_name(t.turn))
    t.active = unit
    t.turn = side


def finish(t: Table, unit: UnitId) -> None:
    t.acted[unit] = True
    t.active = None
    side = t.owner(unit)
    t.turn = next((other for other in t.others(side) if waiting(t, other)), side)


def deeds(board: BattleState, who: PieceId) -> list[str]:
    return list(board.deeds[who])


def do(t: Table, who: PieceId, deed: str, most: int = 1) -> None:
    """A trooper or a vehicle moves, shoots or fights, within its unit's activation."""
    activate(t, unit_of(who))
    done, name = deeds(t, who), t.name(who)
    t.object_if(done.count(deed) >= most, _("%(who)s has done that already this round."), who=name)
    clash = done and deed not in done and WHOLE in (deed, *done)
    t.object_if(clash, _("Aiming and repair take the whole activation of %(who)s."), who=name)
    t.object_if(t.panicking[who], _("%(who)s is running in panic."), who=name)
    if t.kind(who) is Kind.VEHICLE:
        t.object_if(not t.pilot(who), _("%(who)s has no pilot."), who=name)
        t.object_if(
            t.down[who] and deed != WHOLE,
            _("%(who)s is down, and needs repair."),
            who=name,
        )
    t.deeds[who] = [*t.deeds[who], deed]


@only_for(Kind.SQUAD, Kind.VEHICLE)
def done(t: Table, unit: UnitId, _value: str) -> None:
    if has_acted(t, unit) and t.active != unit:
        return
    activate(t, unit)
    t.confirm()
    finish(t, unit)
    t.say(_("%(who)s has acted."), who=t.name(unit))


@only_for(Kind.SQUAD, Kind.VEHICLE)
def set_acted(t: Table, unit: UnitId, value: str) -> None:
    """A mark, as in "+3" for round 3. It asks nothing, so it can be made without a signal."""
    acted = value.startswith("+")
    if value[1:] != str(t.round):
        raise Impossible(_("%s was marked in another round.") % t.name(unit))
    if acted == t.acted[unit]:
        return
    if acted and t.active in (None, unit):
        finish(t, unit)
    t.acted[unit] = acted
    t.say(_("%(who)s has acted.") if acted else _("%(who)s has yet to act."), who=t.name(unit))


def pace(chassis: str | None) -> str:
    """What one point of speed buys."""
    match chassis:
        case "wheeled" | "tracked":
            return _("Wheels and tracks: forward or back. A turn of any angle costs a point.")
        case "walker":
            return _("Walkers: half pace back or sideways. A turn of any angle costs a point.")
        case "flyer":
            return _("Flyers: forward only. A turn of up to 90° costs a point.")
    return _("A step costs one point of speed.")


@only_for(Kind.SQUAD, Kind.VEHICLE)
def move(t: Table, unit: UnitId, _value: str) -> None:
    movers = declare_move(t, unit)
    t.confirm()
    for who in movers:
        disengage(t, who)
    t.say(_("%(who)s moves."), who=t.name(movers[0] if len(movers) == 1 else unit))


def declare_move(t: Table, unit: UnitId) -> Sequence[PieceId]:
    movers: Sequence[PieceId] = _movers(t, unit) if t.kind(unit) is Kind.SQUAD else [unit]
    if t.kind(unit) is Kind.VEHICLE:
        if isinstance(vehicle := pieces.machine(t, unit), Vehicle):
            t.remark(_("Speed") + f" {vehicle.speed_at(t.hull[unit])}. {pace(vehicle.chassis)}")
        if (pilot := t.pilot(unit)) and "move" in deeds(t, pilot):
            t.object_if(
                not t.rode[pilot],
                _("A pilot moves with his vehicle or on foot in a round, never both."),
            )
        if pilot:
            t.rode[pilot] = True
    for who in movers:
        t.object_if(
            is_trooper(who) and t.rode[who],
            _("A pilot moves with his vehicle or on foot in a round, never both."),
        )
        do(t, who, "move", most=2 if pieces.chassis(t, who) == "flyer" else 1)
    return movers


def _movers(t: Table, squad: UnitId) -> list[TrooperId]:
    troopers = t.on_foot(squad)
    free = (who for who in troopers if not (t.panicking[who] or t.rode[who]))
    fresh = [who for who in free if not {"move", WHOLE} & set(deeds(t, who))]
    movers = t.picks("troopers", _("Troopers"), t.named(troopers), fresh or troopers)
    if not troopers:
        raise Impossible(_("There is nobody to choose."))
    t.object_if(not movers, _("There is nobody to choose."))
    t.remark(_("Troopers: any direction, free turns. Half pace when climbing or pushing a gun."))
    packs = [pieces.trooper(t, who).jump for who in troopers]
    if t.option("jumps") and any(packs) and t.flag("jump", _("Jump")):
        t.remark(_("A jump replaces the move: length plus height, up to the pack's power."))
        for who in movers:
            stuck = not pieces.trooper(t, who).jump or t.seat(who)
            t.object_if(
                stuck, _("%(who)s cannot jump: he has no pack, or has a gun."), who=t.name(who)
            )
    return movers


def disengage(t: Table, who: PieceId) -> None:
    for foe in t.foes[who]:
        t.foes[foe] = [other for other in t.foes[foe] if other != who]
    t.foes[who] = []


def is_in_melee(board: BattleState, who: PieceId) -> bool:
    return any(not (board.dead[x] if is_trooper(x) else board.is_wreck(x)) for x in board.foes[who])


def object_if_in_melee(t: Table, who: PieceId) -> None:
    t.object_if(is_in_melee(t, who), _("%(who)s is in melee."), who=t.name(who))


if not TYPE_CHECKING:
    __getattr__ = former_names(
        __name__, advise_against_melee="rules.rulebook.play.turns.object_if_in_melee"
    )
