"""Rounds, action points and activations."""

from decimal import Decimal

from django.utils.translation import gettext as _

from rules.battle import common
from rules.battle._throws import Roller
from rules.battle.common import only_for
from rules.battle.ids import ActorId, FormationId, SideId, UnitId
from rules.battle.state import BattleState
from rules.battle.table import Impossible, Table
from rules.edition2002.play import pieces
from rules.edition2002.statlists import Squad, figures_of
from rules.statlist import Kind


def worth(board: BattleState, unit: UnitId) -> Decimal:
    line = board.line(unit)
    if board.is_price_only(unit):  # its price cannot be split among its troopers
        is_left = board.living(unit) if line.entry.kind is Kind.SQUAD else not board.is_wreck(unit)
        return line.cost.value if is_left else Decimal(0)
    figures = figures_of(line.entry)
    if figures is None:
        return _remainder(line.cost.value, line.entry.plates, board.plates[unit], Decimal("0.5"))
    if isinstance(figures, Squad):
        fielded, living = len(board.troopers(unit)), len(board.living(unit))
        return _remainder(line.cost.value, fielded, living, Decimal(1))
    return Decimal(0) if board.is_wreck(unit) else line.cost.value


def _remainder(price: Decimal, fielded: int, left: int, each: Decimal) -> Decimal:
    """What was paid, less each one lost. A low own price lasts until the last is gone."""
    return max(price - (fielded - left) * each, min(price, each)) if left else Decimal(0)


def rating(board: BattleState, side: SideId) -> Decimal:
    return sum((worth(board, unit) for unit in board.units(side=side)), Decimal(0))


def join(t: Table, side: SideId, _value: str) -> None:
    for unit in t.units(None, side=side):
        t.plates[unit] = t.line(unit).entry.plates
    for unit in t.units(Kind.VEHICLE, side=side):
        t.damage[unit] = 0
    common.seat_crews(t, side)
    if not t.round:
        next_round(t, "", "")
        return
    _refill(t, side)
    if not t.begun:
        _first_turn(t)


def next_round(t: Table, _who: str, seen: str) -> None:
    if common.begin_round(t, seen):
        for side in t.armies:
            _refill(t, side)
        _first_turn(t)


def _refill(t: Table, side: SideId) -> None:
    for unit in t.units(Kind.VEHICLE, Kind.GUN, side=side):
        if not t.is_price_only(unit):
            t.ammo[unit] = pieces.full_ammo(t, unit)
    [roll], held = t.roll(_("AP"), 12, by=Roller(t.side_name(side))), int(rating(t, side))
    t.points[side] = roll + held
    wording = _("%(army)s: %(roll)d + rating %(rating)d = %(points)d AP.")
    t.say(wording, army=t.side_name(side), roll=roll, rating=held, points=roll + held)


def _first_turn(t: Table) -> None:
    t.turn = first = max(t.armies, key=lambda side: t.points[side])
    if len({t.points[side] for side in t.armies}) < len(t.armies):
        t.say(_("The AP are equal: agree who starts."))
    elif len(t.armies) > 1:
        t.say(_("%(army)s chooses who starts."), army=t.side_name(first))


def set_points(t: Table, side: SideId, _value: str) -> None:
    """For players who roll their own D12."""
    if side not in t.armies:
        raise Impossible(_("The card has no such choice."))
    t.remark(
        f"{t.side_name(side)}. "
        + _("Action points a round")
        + ": "
        + _("D12 + %d") % int(rating(t, side))
    )
    points = t.number("points", _("AP"), t.points[side], most=999_999)
    t.confirm()
    t.points[side] = points
    t.say(_("%(army)s has %(points)d AP."), army=t.side_name(side), points=points)
    if not t.begun:
        _first_turn(t)


def actor_for(t: Table, unit: UnitId) -> ActorId:
    return formation_for(t, unit) if t.kind(unit) is Kind.SQUAD else unit


def formation_for(t: Table, squad: UnitId) -> FormationId:
    """One of the formations that the squad's troopers are in."""
    found = dict.fromkeys(pieces.formation_of(t, who) for who in t.on_foot(squad))
    ordered = sorted(found, key=lambda formation: formation != t.active)
    return t.pick("formation", _("Formation"), [(f, pieces.name(t, f)) for f in ordered])


def activate(t: Table, actor: ActorId) -> None:
    """Giving an order to another unit ends the last one's activation."""
    if (active := t.active) == actor:
        return
    if active:
        finish(t, active)
    side, turn = pieces.side_of(t, actor), t.turn
    t.object_if(
        turn != side and t.points[turn],
        _("It is the turn of %(army)s."),
        army=t.side_name(turn),
    )
    t.active = actor
    t.begun = True
    t.turn = side


def finish(t: Table, actor: ActorId) -> None:
    side = pieces.side_of(t, actor)
    t.orders_given = []
    t.active = None
    t.stunned[actor] = False
    t.turn = next((other for other in t.others(side) if t.points[other]), side)


def give(t: Table, actor: ActorId, order: str, price: int, most: int = 1) -> None:
    """Charges for an order, which may be given `most` times in one activation."""
    activate(t, actor)
    side, name = pieces.side_of(t, actor), pieces.name(t, actor)
    points, given = t.points[side], t.orders_given.count(order)
    t.object_if(given >= most, _("That order is used up for this activation."))
    t.object_if(
        price > points,
        _("It costs %(price)d AP, and %(points)d are left."),
        price=price,
        points=points,
    )
    if not pieces.is_formation(actor):
        t.object_if(t.stunned[actor], _("%(who)s was hit, and misses this activation."), who=name)
        t.object_if(
            t.down[actor] and order != "repair",
            _("%(who)s is down, and needs repair."),
            who=name,
        )
        t.object_if(
            t.kind(actor) is Kind.VEHICLE and not t.pilot(actor),
            _("%(who)s has no pilot."),
            who=name,
        )
    t.orders_given = [*t.orders_given, order]
    t.points[side] = max(points - price, 0)
    t.say(_("%(price)d AP, leaving %(points)d."), price=price, points=max(points - price, 0))


@only_for(Kind.SQUAD, Kind.VEHICLE, Kind.GUN)
def done(t: Table, unit: UnitId, _value: str) -> None:
    """Also how a gun that was hit misses its activation."""
    own: set[ActorId] = {pieces.formation_of(t, who) for who in t.troopers(unit)} | {unit}
    if t.active not in own:
        if not t.stunned[unit]:
            return
        activate(t, unit)
        t.confirm()
    finish(t, t.active or unit)
    t.say(_("%(who)s has acted."), who=t.name(unit))
