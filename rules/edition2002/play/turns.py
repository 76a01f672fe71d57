"""Rounds, action points and activations."""

from decimal import Decimal

from django.utils.translation import gettext as _

from rules.battle import common
from rules.battle.board import Board
from rules.battle.common import about
from rules.battle.table import Impossible, Table
from rules.edition2002.play import pieces
from rules.edition2002.statlists import Squad, figures_of
from rules.statlist import Kind


def worth(board: Board, unit: str) -> Decimal:
    line = board.line(unit)
    figures = figures_of(line.entry)
    if figures is None:
        return Decimal(board.get(f"{unit}:plates")) / 2
    if isinstance(figures, Squad):
        living = len(board.living(unit))
        return Decimal(living + figures.rank if living else 0)
    return Decimal(0) if board.is_wreck(unit) else line.cost.value


def rating(board: Board, side: str) -> Decimal:
    return sum((worth(board, unit) for unit in board.units(side=side)), Decimal(0))


def join(t: Table, side: str, _value: str) -> None:
    for unit in t.units(None, side=side):
        t.set(f"{unit}:plates", t.line(unit).entry.plates)
    for unit in t.units(Kind.VEHICLE, side=side):
        t.set(f"{unit}:damage", 0)
    common.seat_crews(t, side)
    if not t.get("round"):
        next_round(t, "", "")
        return
    _refill(t, side)
    if not t.get("now:begun"):
        _first_turn(t)


def next_round(t: Table, _who: str, seen: str) -> None:
    if common.begin_round(t, seen):
        for side in t.armies:
            _refill(t, side)
        _first_turn(t)


def _refill(t: Table, side: str) -> None:
    for unit in t.units(Kind.VEHICLE, Kind.GUN, side=side):
        t.set(f"{unit}:ammo", pieces.full_ammo(t, unit))
    [roll], held = t.roll(_("AP"), 12), int(rating(t, side))
    t.set(f"{side}:points", roll + held)
    wording = _("%(army)s: %(roll)d + rating %(rating)d = %(points)d AP.")
    t.say(wording, army=t.side_name(side), roll=roll, rating=held, points=roll + held)


def _first_turn(t: Table) -> None:
    t.set("turn", first := max(t.armies, key=lambda side: t.get(f"{side}:points")))
    if len({t.get(f"{side}:points") for side in t.armies}) < len(t.armies):
        t.say(_("The AP are equal: agree who starts."))
    elif len(t.armies) > 1:
        t.say(_("%(army)s chooses who starts."), army=t.side_name(first))


def set_points(t: Table, side: str, _value: str) -> None:
    """For players who roll their own D12."""
    if side not in t.armies:
        raise Impossible(_("The card has no such choice."))
    t.remark(_("Action points a round") + ": " + _("D12 + %d") % int(rating(t, side)))
    points = t.number("points", _("AP"), t.get(f"{side}:points"), most=999_999)
    t.confirm()
    t.set(f"{side}:points", points)
    t.say(_("%(army)s has %(points)d AP."), army=t.side_name(side), points=points)


def actor_for(t: Table, unit: str) -> str:
    """The machine itself, or one of the formations that the squad's troopers are in."""
    if t.kind(unit) is not Kind.SQUAD:
        return unit
    found = dict.fromkeys(pieces.formation_of(t, who) for who in t.on_foot(unit))
    ordered = sorted(found, key=lambda formation: formation != t.get("now:active"))
    return t.pick("formation", _("Formation"), [(f, pieces.name(t, f)) for f in ordered])


def activate(t: Table, actor: str) -> None:
    """Giving an order to another unit ends the last one's activation."""
    if (active := t.get("now:active")) == actor:
        return
    if active:
        finish(t, active)
    side, turn = pieces.side_of(t, actor), t.get("turn")
    t.advise(
        turn != side and t.get(f"{turn}:points"),
        _("It is the turn of %(army)s."),
        army=t.side_name(turn),
    )
    t.set("now:active", actor)
    t.set("now:begun", True)
    t.set("turn", side)


def finish(t: Table, actor: str) -> None:
    side = pieces.side_of(t, actor)
    t.clear("now:orders")
    t.set("now:active", None)
    t.set(f"{actor}:stunned", None)
    t.set("turn", next((other for other in t.others(side) if t.get(f"{other}:points")), side))


def give(t: Table, actor: str, order: str, price: int, most: int = 1) -> None:
    """Charges for an order, which may be given `most` times in one activation."""
    activate(t, actor)
    side, name = pieces.side_of(t, actor), pieces.name(t, actor)
    points, given = t.get(f"{side}:points"), t.get("now:orders", []).count(order)
    t.advise(given >= most, _("That order is used up for this activation."))
    t.advise(
        price > points,
        _("It costs %(price)d AP, and %(points)d are left."),
        price=price,
        points=points,
    )
    if not pieces.is_formation(actor):
        t.advise(
            t.get(f"{actor}:stunned"), _("%(who)s was hit, and misses this activation."), who=name
        )
        t.advise(
            t.get(f"{actor}:down") and order != "repair",
            _("%(who)s is down, and needs repair."),
            who=name,
        )
        t.advise(
            t.kind(actor) is Kind.VEHICLE and not t.pilot(actor),
            _("%(who)s has no pilot."),
            who=name,
        )
    t.append("now:orders", order)
    t.set(f"{side}:points", max(points - price, 0))
    t.say(_("%(price)d AP, leaving %(points)d."), price=price, points=max(points - price, 0))


@about(Kind.SQUAD, Kind.VEHICLE, Kind.GUN)
def done(t: Table, unit: str, _value: str) -> None:
    """Also how a gun that was hit misses its activation."""
    own = {pieces.formation_of(t, who) for who in t.troopers(unit)} | {unit}
    if t.get("now:active") not in own:
        if not t.get(f"{unit}:stunned"):
            return
        activate(t, unit)
        t.confirm()
    finish(t, t.get("now:active"))
    t.say(_("%(who)s has acted."), who=t.name(unit))
