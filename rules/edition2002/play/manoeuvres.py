"""Every order but the attacks."""

from itertools import count

from django.utils.translation import gettext as _

from rules.battle import common
from rules.battle.common import only_for
from rules.battle.ids import FormationId, SideId, TrooperId, UnitId, home_side
from rules.battle.table import Impossible, Table
from rules.edition2002.costs import move_cost
from rules.edition2002.play import _figures, pieces, turns
from rules.edition2002.statlists import Gun
from rules.statlist import Kind


def detach(t: Table, troopers: list[TrooperId]) -> FormationId:
    """Makes them a formation of their own."""
    side = home_side(troopers[0])
    names = (FormationId(f"{pieces.FORMATION}{side}-{n}") for n in count(1))
    formation = next(name for name in names if name not in t.named_formations)
    for who in troopers:
        t.formation[who] = formation
    return formation


@only_for(Kind.SQUAD, Kind.VEHICLE)
def move(t: Table, unit: UnitId, _value: str) -> None:
    actor = turns.actor_for(t, unit)
    if pieces.is_formation(actor):
        troopers = pieces.members(t, actor)
        speed, price = pieces.speed_of(t, troopers), move_cost(len(troopers))
        _carry(t, pieces.side_of(t, actor), len(troopers))
    else:
        speed, price = pieces.speed_of(t, [actor]), _figures.action_cost(t, actor, "maneuver_cost")
    wording = _("%(who)s moves.") if speed is None else _("%(who)s moves up to %(steps)d steps.")
    t.say(wording, who=pieces.name(t, actor), steps=speed)
    turns.give(t, actor, "move", price)
    t.confirm()


def _carry(t: Table, side: SideId, hands: int) -> None:
    """Guns and cover move with a formation that has the troopers for them."""
    needed = 0
    for unit in t.picks("guns", _("Takes along"), t.named(t.units(Kind.GUN, side=side))):
        gun = None if t.is_price_only(unit) else pieces.machine(t, unit)
        crew = gun.movement_crew if isinstance(gun, Gun) else 0
        t.object_if(crew is None, _("%(who)s is stationary."), who=t.name(unit))
        needed += crew or 0
        t.say(_("Takes along") + ": %(who)s.", who=t.name(unit))
    if held := sum(t.plates[unit] for unit in t.units(None, side=side)):
        needed += t.number("plates", _("Plates carried"), 0, most=held)
    t.object_if(needed > hands, _("That load takes %(needed)d troopers."), needed=needed)


@only_for(Kind.SQUAD, Kind.VEHICLE)
def reform(t: Table, unit: UnitId, _value: str) -> None:
    actor = turns.actor_for(t, unit)
    t.say(_("%(who)s reforms or turns."), who=pieces.name(t, actor))
    turns.give(t, actor, "reform", 1)
    t.confirm()


@only_for(Kind.SQUAD)
def split(t: Table, unit: UnitId, _value: str) -> None:
    actor = turns.formation_for(t, unit)
    troopers = pieces.members(t, actor)
    if len(troopers) < 2:
        raise Impossible(_("One trooper cannot split."))
    staying = t.picks(
        "staying", _("Who stays behind? The rest go on."), t.named(troopers), troopers[-1:]
    )
    t.require(0 < len(staying) < len(troopers), _("Each part needs at least one trooper."))
    turns.give(t, actor, "split", 1)
    t.confirm()
    t.say(_("%(who)s splits off."), who=pieces.name(t, detach(t, staying)))


@only_for(Kind.SQUAD)
def merge(t: Table, unit: UnitId, _value: str) -> None:
    actor = turns.formation_for(t, unit)
    others = [f for f in pieces.formations(t, pieces.side_of(t, actor)) if f != actor]
    other = t.pick("other", _("With"), [(f, pieces.name(t, f)) for f in others])
    turns.give(t, actor, "merge", 1)
    t.confirm()
    for who in pieces.members(t, other):
        t.formation[who] = actor
    t.say(_("One formation: %(who)s."), who=pieces.name(t, actor))


@only_for(Kind.SQUAD)
def board(t: Table, unit: UnitId, _value: str) -> None:
    actor = turns.formation_for(t, unit)
    side = pieces.side_of(t, actor)
    open_to = [
        other
        for other in t.machines()
        if not t.crew(other)
        or (t.owner(other) == side and len(t.crew(other)) < t.line(other).crew_need.count)
    ]
    machine = t.pick("machine", _("Machine"), t.named(open_to), lacking=_("No machine is empty."))
    free = sorted(
        (who for who in pieces.members(t, actor) if t.seat(who) != machine),
        key=lambda who: bool(t.seat(who)),
    )
    seats = max(t.line(machine).crew_need.count - len(t.crew(machine)), 1)
    crew = t.picks("crew", _("Troopers"), t.named(free), free[:seats])
    if not free:
        raise Impossible(_("There is nobody to choose."))
    t.require(0 < len(crew) <= seats, _("Free seats: %d.") % seats)
    turns.give(t, actor, "board", 1)
    t.confirm()
    for who in crew:
        common.take_seat(t, who, machine)


@only_for(Kind.VEHICLE, Kind.GUN)
def leave(t: Table, unit: UnitId, _value: str) -> None:
    who = t.pick("who", _("Trooper"), t.named(t.crew(unit)))
    if t.kind(unit) is Kind.VEHICLE:
        turns.give(t, unit, "board", 1)
        detach(t, [who])
    t.confirm()
    common.unseat(t, who)
    t.say(_("%(who)s leaves %(machine)s."), who=t.name(who), machine=t.name(unit))


@only_for(Kind.VEHICLE, Kind.GUN)
def repair(t: Table, unit: UnitId, _value: str) -> None:
    if not t.down[unit]:
        raise Impossible(_("Nothing needs repair."))
    turns.give(t, unit, "repair", _figures.action_cost(t, unit, "repair_cost"))
    t.confirm()
    common.set_down(t, unit, "0")


@only_for(Kind.SQUAD)
def ability(t: Table, unit: UnitId, _value: str) -> None:
    """No source gives the price, so the player does."""
    actor = turns.actor_for(t, unit)
    t.say(_("%(who)s uses an ability."), who=pieces.name(t, actor))
    turns.give(t, actor, "ability", t.number("price", _("AP"), 1))
    t.confirm()
