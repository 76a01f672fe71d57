"""Orders and steps that both editions share."""

from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import wraps
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

from rules._deprecation import former_names
from rules.battle.ids import (
    UNLISTED,
    PieceId,
    SideId,
    TrooperId,
    UnitId,
    home_side,
    is_trooper,
    trooper_id,
    unit_of,
)
from rules.battle.play import Order, models_lost
from rules.battle.state import BattleState
from rules.battle.table import Impossible, Table
from rules.statlist import Kind
from rules.text import number


def only_for(*kinds: Kind | None, trooper: bool = False) -> Callable[[Order], Order]:
    """Refuses the order for anything but a unit of these kinds."""

    def guard(order: Order) -> Order:
        @wraps(order)
        def guarded(t: Table, who: PieceId, value: str) -> None:
            if who[1:] == "" or is_trooper(who) != trooper or t.kind(who) not in kinds:
                raise Impossible(_("The card has no such choice."))
            order(t, who, value)

        return guarded

    return guard


def mark(value: str, most: int) -> int:
    if value not in map(str, range(most + 1)):
        raise Impossible(_("The card has no such choice."))
    return int(value)


def seat_crews(t: Table, side: SideId) -> None:
    """As the list had them, and each trooper in one seat only."""
    squads = {
        t.line(unit).entry.id: unit for unit in t.units(Kind.SQUAD) if home_side(unit) == side
    }
    for unit in t.units(Kind.VEHICLE, Kind.GUN, side=side):
        for candidate in (seat.occupant for seat in t.line(unit).seats if seat.occupant):
            if not t.seat(trooper := trooper_id(squads[candidate.entry], candidate.trooper)):
                t.crews[unit] = [*t.crews[unit], trooper]
    t.sides = [*t.sides, side]
    t.say(_("%(army)s takes the field."), army=t.side_name(side))


def unseat(t: Table, trooper: TrooperId) -> UnitId | None:
    if machine := t.seat(trooper):
        t.crews[machine] = [other for other in t.crew(machine) if other != trooper]
    return machine


def take_seat(t: Table, trooper: TrooperId, machine: UnitId) -> bool:
    """Whether it is a capture."""
    captured = t.owner(machine) != t.owner(trooper)
    unseat(t, trooper)
    t.crews[machine] = [*t.crews[machine], trooper]
    t.captor[machine] = None if home_side(machine) == home_side(trooper) else home_side(trooper)
    wording = _("%(who)s captures %(machine)s.") if captured else _("%(who)s mans %(machine)s.")
    t.say(wording, who=t.name(trooper), machine=t.name(machine))
    return captured


def kill(t: Table, trooper: TrooperId) -> UnitId | None:
    """Gives the machine that he leaves empty, if any."""
    t.dead[trooper] = True
    t.say(_("%(who)s is killed."), who=t.name(trooper))
    machine = unseat(t, trooper)
    t.last_seat[trooper] = machine
    if t.is_out(home_side(trooper)):
        t.say(_("%(army)s has nobody left, and is out."), army=t.side_name(home_side(trooper)))
    return machine


def revive(t: Table, trooper: TrooperId) -> None:
    t.dead[trooper] = False
    t.say(_("%(who)s is back."), who=t.name(trooper))
    _reseat(t, trooper)


def _reseat(t: Table, trooper: TrooperId) -> None:
    """Taking back a slip of the thumb also gives him his seat again, if it is still free."""
    machine = t.last_seat[trooper]
    if not machine or t.dead[trooper] or t.seat(trooper) or t.is_wreck(machine):
        return
    if (
        t.owner(machine) == home_side(trooper)
        and len(t.crew(machine)) < t.line(machine).crew_need.count
    ):
        t.crews[machine] = [*t.crews[machine], trooper]
    t.last_seat[trooper] = None


def set_wreck(t: Table, machine: UnitId, wrecked: bool) -> None:
    if wrecked == t.is_wreck(machine):
        return
    t.wrecked[machine] = wrecked
    if wrecked:
        t.say(_("%(who)s is destroyed."), who=t.name(machine))
        for trooper in t.crew(machine):
            t.last_seat[trooper] = unseat(t, trooper)
        return
    for trooper in t.infantry():
        if t.last_seat[trooper] == machine:
            _reseat(t, trooper)


def set_ammo(t: Table, machine: UnitId, ammo: int) -> None:
    old, new = t.ammo[machine], max(ammo, 0)
    t.ammo[machine] = new
    t.say(_("%(who)s: ammo %(old)d → %(new)d."), who=t.name(machine), old=old, new=new)


def enemies(board: BattleState, side: SideId) -> list[PieceId]:
    return [who for other in board.others(side) for who in board.pieces(other)]


def pick_target(t: Table, candidates: Iterable[PieceId], default: str = "") -> PieceId:
    """A unit, and then one of its troopers. One answer that names the trooper will do for both."""
    by_unit: dict[UnitId, list[PieceId]] = {}
    for who in candidates:
        by_unit.setdefault(unit_of(who), []).append(who)
    squad, dot, row = next(reversed(t.answers.get("target", ())), "").strip().partition(".")
    if dot:
        t.answers = {**t.answers, "target": [squad], f"first-{squad}": [f"{squad}.{row}"]}
    sides = list(dict.fromkeys(map(t.owner, by_unit)))
    as_listed = [unit for side in sides for unit in t.units(side=side) if unit in by_unit]
    options = [*t.named(as_listed), (UNLISTED, _("Someone not listed"))]
    unit = t.pick("target", _("Target"), options, default=default.partition(".")[0])
    if unit == UNLISTED or t.kind(unit) is not Kind.SQUAD:
        return unit
    return t.pick(f"first-{unit}", _("Which trooper"), t.named(by_unit[unit]), default=default)


def target_name(t: Table, target: PieceId) -> str:
    return _("the target") if target == UNLISTED else t.name(target)


def begin_round(t: Table, seen: str) -> bool:
    """Two phones that both press "Next round" in one round advance it once."""
    if seen and seen != str(t.round):
        return False
    t.forget_round()
    t.round += 1
    t.say(_("Round %(round)d."), round=t.round)
    return True


@only_for(Kind.VEHICLE, Kind.GUN)
def set_down(t: Table, unit: UnitId, value: str) -> None:
    t.down[unit] = value == "1"
    t.say(_("%(who)s falls over.") if value == "1" else _("%(who)s stands up."), who=t.name(unit))


def turn_giving(finish: Callable[[Table, Any], None]) -> Order:
    """Passing, or choosing who starts. It ends any open activation."""

    def give_turn(t: Table, side: SideId, _value: str) -> None:
        if side not in t.armies:
            raise Impossible(_("The card has no such choice."))
        if active := t.active:
            finish(t, active)
        t.turn = side
        t.say(_("It is the turn of %(army)s."), army=t.side_name(side))

    return give_turn


def switching(options: Callable[[], Mapping[str, str]]) -> Order:
    def switch(t: Table, _who: str, value: str) -> None:
        name, on = value[1:], value.startswith("+")
        if name not in options():
            raise Impossible(_("The card has no such choice."))
        t.options[name] = on
        t.say(_("On: %(rule)s.") if on else _("Off: %(rule)s."), rule=options()[name])

    return switch


def ending(worth: Callable[[BattleState, UnitId], Decimal]) -> Order:
    """Shows what each side has lost, and proposes the side that has lost less."""

    def end_by_score(t: Table, who: str, value: str) -> None:
        lost = {}
        for side, army in t.armies.items():
            left = sum(worth(t, unit) for unit in t.units(side=side) if home_side(unit) == side)
            lost[side] = army.total - left
            figures = {"army": t.side_name(side), "left": number(left), "lost": number(lost[side])}
            models = _("Models lost") + f": {models_lost(t, side)}."
            t.remark(_("%(army)s: %(left)s surviving, %(lost)s lost.") % figures + f" {models}")
        standing = {side: (t.is_out(side), lost[side]) for side in t.armies}
        is_level = len(standing) > 1 and len(set(standing.values())) == 1
        ahead = min(standing, key=lambda side: standing[side]) if len(standing) > 1 else ""
        end(t, who, value, proposed="draw" if is_level else ahead)

    return end_by_score


def end(t: Table, _who: str, _value: str, *, proposed: str = "") -> None:
    sides = sorted(t.armies, key=t.is_out)
    options: list[tuple[str, str]] = [(side, t.side_name(side)) for side in sides]
    if len(sides) == 1:
        options.insert(0 if t.is_out(sides[0]) else 1, (UNLISTED, _("The opponent")))
    options.append(("draw", _("A draw")))
    winner = t.pick("winner", _("Winner"), options, default=proposed, chips=True)
    t.confirm()
    t.winner = winner
    t.say(_("The battle is over."))
    t.say(_("A draw") if winner == "draw" else _("%s wins.") % dict(options)[winner])


if not TYPE_CHECKING:
    __getattr__ = former_names(__name__, about="rules.battle.common.only_for")
