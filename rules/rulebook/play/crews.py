"""Boarding, leaving, capture and repair."""

from django.utils.translation import gettext as _

from rules.battle import common
from rules.battle.common import only_for
from rules.battle.ids import PieceId, TrooperId, UnitId
from rules.battle.state import BattleState
from rules.battle.table import Impossible, Table
from rules.rulebook.play import _figures, hulls, pieces, turns
from rules.statlist import Kind


@only_for(Kind.SQUAD)
def board(t: Table, squad: UnitId, _value: str) -> None:
    empty = [unit for unit in t.machines() if not t.crew(unit)]
    empty.sort(key=lambda unit: t.owner(unit) != t.owner(squad))

    def hindrances(man: TrooperId) -> tuple[bool, ...]:
        is_outranked = all(_figures.is_outranked(t, man, unit) for unit in empty)
        return t.panicking[man], is_outranked, bool(t.seat(man))

    troopers = t.on_foot(squad)
    who = t.pick(
        "who", _("Trooper"), t.named(troopers), default=min(troopers, key=hindrances, default="")
    )
    within_rank = next((x for x in empty if not _figures.is_outranked(t, who, x)), "")
    lacking = _("No machine is empty.")
    unit = t.pick("machine", _("Machine"), t.named(empty), lacking=lacking, default=within_rank)
    turns.activate(t, squad)
    vehicle = t.kind(unit) is Kind.VEHICLE
    too_low = vehicle and _figures.is_outranked(t, who, unit)
    t.object_if(too_low, _("The rank of %(who)s is too low."), who=t.name(who))
    t.object_if(t.panicking[who], _("%(who)s is running in panic."), who=t.name(who))
    t.confirm()
    if common.take_seat(t, who, unit):
        turns.disengage(t, unit)  # its foes are now its friends
    if vehicle:
        turns.disengage(t, who)
        t.acted[unit] = True
        t.say(_("It acts from the next round."))
    elif t.fired[unit]:
        # Whoever fired it has spent its round, even if shots were left.
        t.fired[unit] = [0] * pieces.machine(t, unit).fire_rate


@only_for(Kind.VEHICLE, Kind.GUN)
def leave(t: Table, unit: UnitId, _value: str) -> None:
    who = t.pick("who", _("Trooper"), t.named(t.crew(unit)))
    if t.kind(unit) is Kind.VEHICLE:
        _dismount(t, who, unit)
    common.unseat(t, who)
    if pieces.chassis(t, unit) == "flyer":
        t.say(_("%(who)s lands."), who=t.name(unit))
    t.say(_("%(who)s leaves %(machine)s."), who=t.name(who), machine=t.name(unit))


def _dismount(t: Table, pilot: TrooperId, vehicle: UnitId) -> None:
    """He may walk off in his vehicle's activation, and does not repeat what it has done."""
    done = [deed for deed in turns.deeds(t, vehicle) if deed != "move"]
    if t.flag("walks", _("And moves on foot")):
        turns.activate(t, vehicle)
        wording = _("A pilot moves with his vehicle or on foot in a round, never both.")
        t.object_if(t.rode[pilot], wording)
        done.append("move")
    t.confirm()
    t.deeds[pilot] = [*turns.deeds(t, pilot), *done]


def repairers(board: BattleState, unit: UnitId) -> list[PieceId]:
    if board.kind(unit) is Kind.SQUAD:
        return [who for who in board.on_foot(unit) if pieces.trooper(board, who).repair]
    pilot = board.pilot(unit)
    return (
        [unit]
        if _platform(board, unit)
        else [pilot]
        if pilot and pieces.trooper(board, pilot).repair
        else []
    )


def _platform(board: BattleState, unit: UnitId) -> int:
    return sum(weapon.repairs for weapon in pieces.weapons(board, unit).values())


@only_for(Kind.SQUAD, Kind.VEHICLE)
def repair(t: Table, unit: UnitId, _value: str) -> None:
    fresh_first = sorted(
        repairers(t, unit),
        key=lambda who: bool(turns.deeds(t, who)) or t.panicking[who] or turns.is_in_melee(t, who),
    )
    who = t.pick("who", _("Repair"), t.named(fresh_first))
    from_the_seat = t.pilot(unit) == who
    hurt = [
        other
        for other in ([unit] if from_the_seat else t.machines())
        if 0 < pieces.armor(t, other) < pieces.machine(t, other).hull or t.down[other]
    ]
    if not hurt:
        raise Impossible(_("Nothing needs repair."))
    patient = t.pick("machine", _("Machine"), t.named(hurt))
    _figures.full_hull(t, patient)  # an unknown one is asked on the same sheet
    # A platform works in place of shooting; a man spends his activation, or his vehicle's.
    turns.do(t, unit if from_the_seat else who, "shoot" if who == unit else turns.WHOLE)
    if who == unit:
        t.fired[unit] = [0] * pieces.machine(t, unit).fire_rate
    for party in dict.fromkeys([who, patient]):
        turns.object_if_in_melee(t, party)
    t.confirm()
    t.say(_("%(who)s repairs %(machine)s."), who=t.name(who), machine=t.name(patient))
    hulls.mend(t, patient, _platform(t, unit) if who == unit else 1)
