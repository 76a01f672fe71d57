"""Orders and steps that both editions share."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps

from django.utils.translation import gettext as _

from rules.battle.board import Board, is_trooper
from rules.battle.play import Order
from rules.battle.table import Impossible, Table
from rules.statlist import Kind

UNLISTED = "?"  # a target that this battle does not track


def about(*kinds: Kind | None, trooper: bool = False) -> Callable[[Order], Order]:
    """Refuses the order for anything but a unit of these kinds."""

    def guard(order: Order) -> Order:
        @wraps(order)
        def guarded(t: Table, who: str, value: str) -> None:
            if who[1:] == "" or is_trooper(who) != trooper or t.kind(who) not in kinds:
                raise Impossible(_("The card has no such choice."))
            order(t, who, value)

        return guarded

    return guard


def mark(value: str, most: int) -> int:
    if value not in map(str, range(most + 1)):
        raise Impossible(_("The card has no such choice."))
    return int(value)


def seat_crews(t: Table, side: str) -> None:
    """As the list had them, and each trooper in one seat only."""
    squads = {t.line(unit).entry.id: unit for unit in t.units(Kind.SQUAD) if unit[0] == side}
    for unit in t.units(Kind.VEHICLE, Kind.GUN, side=side):
        for hand in (post.hand for post in t.line(unit).posts if post.hand):
            if not t.seat(trooper := f"{squads[hand.entry]}.{hand.trooper}"):
                t.append(f"{unit}:crew", trooper)
    t.append("sides", side)
    t.say(_("%(army)s takes the field."), army=t.side_name(side))


def unseat(t: Table, trooper: str) -> str | None:
    if machine := t.seat(trooper):
        t.set(f"{machine}:crew", [other for other in t.crew(machine) if other != trooper])
    return machine


def take_seat(t: Table, trooper: str, machine: str) -> bool:
    """Whether it is a capture."""
    captured = t.owner(machine) != t.owner(trooper)
    unseat(t, trooper)
    t.append(f"{machine}:crew", trooper)
    t.set(f"{machine}:owner", None if machine[0] == trooper[0] else trooper[0])
    wording = _("%(who)s captures %(machine)s.") if captured else _("%(who)s mans %(machine)s.")
    t.say(wording, who=t.name(trooper), machine=t.name(machine))
    return captured


def kill(t: Table, trooper: str) -> str | None:
    """Gives the machine that he leaves empty, if any."""
    t.set(f"{trooper}:dead", True)
    t.say(_("%(who)s is killed."), who=t.name(trooper))
    machine = unseat(t, trooper)
    t.set(f"{trooper}:last_seat", machine)
    if t.is_out(trooper[0]):
        t.say(_("%(army)s has nobody left, and is out."), army=t.side_name(trooper[0]))
    return machine


def revive(t: Table, trooper: str) -> None:
    t.set(f"{trooper}:dead", None)
    t.say(_("%(who)s is back."), who=t.name(trooper))
    _reseat(t, trooper)


def _reseat(t: Table, trooper: str) -> None:
    """Taking back a slip of the thumb also gives him his seat again, if it is still free."""
    machine = t.get(f"{trooper}:last_seat")
    if not machine or t.get(f"{trooper}:dead") or t.seat(trooper) or t.is_wreck(machine):
        return
    if t.owner(machine) == trooper[0] and len(t.crew(machine)) < t.line(machine).berths.count:
        t.append(f"{machine}:crew", trooper)
    t.set(f"{trooper}:last_seat", None)


def set_wreck(t: Table, machine: str, wrecked: bool) -> None:
    if wrecked == t.is_wreck(machine):
        return
    t.set(f"{machine}:wreck", wrecked)
    if wrecked:
        t.say(_("%(who)s is destroyed."), who=t.name(machine))
        for trooper in t.crew(machine):
            t.set(f"{trooper}:last_seat", unseat(t, trooper))
        return
    for trooper in t.infantry():
        if t.get(f"{trooper}:last_seat") == machine:
            _reseat(t, trooper)


def set_ammo(t: Table, machine: str, ammo: int) -> None:
    old, new = t.get(f"{machine}:ammo"), max(ammo, 0)
    t.set(f"{machine}:ammo", new)
    t.say(_("%(who)s: ammo %(old)d → %(new)d."), who=t.name(machine), old=old, new=new)


def enemies(board: Board, side: str) -> list[str]:
    return [
        who
        for other in board.others(side)
        for who in (*board.machines(other), *board.infantry(other))
    ]


def pick_target(t: Table, candidates: Iterable[str]) -> str:
    return t.pick(
        "target", _("Target"), [*t.named(candidates), (UNLISTED, _("Someone not listed"))]
    )


def target_name(t: Table, target: str) -> str:
    return _("the target") if target == UNLISTED else t.name(target)


def begin_round(t: Table, seen: str) -> bool:
    """Two phones that both press "Next round" in one round advance it once."""
    if seen and seen != str(t.get("round", 0)):
        return False
    t.clear("now:")
    t.set("round", t.get("round", 0) + 1)
    t.say(_("Round %(round)d."), round=t.get("round"))
    return True


@about(Kind.VEHICLE, Kind.GUN)
def set_down(t: Table, unit: str, value: str) -> None:
    t.set(f"{unit}:down", value == "1")
    t.say(_("%(who)s falls over.") if value == "1" else _("%(who)s stands up."), who=t.name(unit))


def turn_giving(finish: Callable[[Table, str], None]) -> Order:
    """Passing, or choosing who starts. It ends any open activation."""

    def give_turn(t: Table, side: str, _value: str) -> None:
        if side not in t.armies:
            raise Impossible(_("The card has no such choice."))
        if active := t.get("now:active"):
            finish(t, active)
        t.set("turn", side)
        t.say(_("It is the turn of %(army)s."), army=t.side_name(side))

    return give_turn


def switching(options: Callable[[], Mapping[str, str]]) -> Order:
    def switch(t: Table, _who: str, value: str) -> None:
        name, on = value[1:], value.startswith("+")
        if name not in options():
            raise Impossible(_("The card has no such choice."))
        t.set(f"option:{name}", on)
        t.say(_("On: %(rule)s.") if on else _("Off: %(rule)s."), rule=options()[name])

    return switch


def end(t: Table, _who: str, _value: str) -> None:
    sides = sorted(t.armies, key=t.is_out)
    options = [(side, t.side_name(side)) for side in sides]
    if len(sides) == 1:
        options.insert(0 if t.is_out(sides[0]) else 1, (UNLISTED, _("The opponent")))
    options.append(("draw", _("A draw")))
    winner = t.pick("winner", _("Winner"), options)
    t.confirm()
    t.set("winner", winner)
    t.say(_("The battle is over."))
    t.say(_("A draw") if winner == "draw" else _("%s wins.") % dict(options)[winner])
