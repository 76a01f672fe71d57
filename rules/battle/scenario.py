"""A round limit, scenario points and a mission, laid over any edition's battle."""

from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import gettext as _

from rules.battle import common
from rules.battle.ids import SIDES, UNLISTED, SideId, UnitId, home_side
from rules.battle.missions import Mission
from rules.battle.play import BattleRules, Order
from rules.battle.state import BattleState
from rules.battle.table import Table
from rules.statlist import Kind

HINTS = "hints"  # an option: a first game is talked through its first round


def with_scenario(play: BattleRules, missions: Mapping[str, Mission]) -> BattleRules:
    def end(t: Table, who: str, value: str) -> None:
        mission = missions.get(t.mission)
        if mission or any(t.scenario_points[side] for side in SIDES):
            _end(t, mission)
        else:
            play.orders["end"](t, who, value)

    def next_round(t: Table, who: str, seen: str) -> None:
        if seen and seen != str(t.round):
            return
        _score_markers(t)
        if t.last_round and t.round >= t.last_round:
            t.remark(_("That was the last round."))
            end(t, who, "")
        else:
            play.orders["round"](t, who, seen)

    def begin(t: Table, _who: str, value: str) -> None:
        """Its value is the mission's slug, then any of: a number of markers, options."""
        slug, *extras = value.split()
        _begin(t, missions[slug], extras)

    orders: dict[str, Order] = {"round": next_round, "end": end, "mission": begin, "scenario": _set}
    return replace(play, orders={**play.orders, **orders})


def _begin(t: Table, mission: Mission, extras: list[str]) -> None:
    t.mission, t.last_round = mission.slug, mission.rounds or 0
    for extra in extras:
        if extra.isdecimal():
            t.markers = int(extra)
        else:
            t.options[extra] = True
    t.say(f"{mission.name}.")
    for side, force in zip(SIDES, mission.forces, strict=False):
        for unit, fielded in zip(t.units(side=side), force.units, strict=True):
            for trooper in t.crew(unit) if fielded.unmanned else ():
                common.unseat(t, trooper)
    t.ignores_rank = bool(mission.forces)
    if mission.first:
        t.turn = SideId(mission.first)
        t.say(_("It is the turn of %(army)s."), army=t.side_name(t.turn))


def name_of(board: BattleState, side: SideId) -> str:
    return board.side_name(side) if side in board.armies else _("The opponent")


def _set(t: Table, _who: str, _value: str) -> None:
    last = t.number("rounds", _("Rounds; 0 for no limit"), t.last_round)
    label = _("Scenario points")
    points = [
        t.number(f"points-{x}", f"{label}: {name_of(t, x)}", t.scenario_points[x], 9999)
        for x in SIDES
    ]
    t.confirm()
    t.last_round = last
    for side, each in zip(SIDES, points, strict=True):
        t.scenario_points[side] = each
    t.say(_("Rounds") + f": {last or '∞'}. {_tally(t)}")


def _tally(board: BattleState) -> str:
    points = " : ".join(str(board.scenario_points[side]) for side in SIDES)
    return _("Scenario points") + f" {points}."


def _score_markers(t: Table) -> None:
    if not t.markers:
        return
    options = [("-", _("Neutral")), *((side, name_of(t, side)) for side in SIDES)]
    held = [*t.holders, *["-"] * t.markers]
    holders = [
        t.pick(f"marker-{n}", _("Marker %d") % n, options, default=held[n - 1], chips=True)
        for n in range(1, t.markers + 1)
    ]
    t.confirm("markers")
    t.holders = holders
    for side in SIDES:
        t.scenario_points[side] += holders.count(side)
    t.say(_tally(t))


def _is_so(board: BattleState, fact: str, ticked: list[str]) -> bool:
    word, _colon, who = fact.partition(":")
    match word:
        case "out":
            return board.is_out(SideId(who))
        case "halved":
            squads = board.units(Kind.SQUAD, side=SideId(who))
            dead = [board.dead[man] for squad in squads for man in board.troopers(squad)]
            return 2 * sum(dead) >= len(dead)
        case "wrecked":
            return board.is_wreck(UnitId(who))
        case "captured":
            return board.owner(UnitId(who)) != home_side(UnitId(who))
    return fact in ticked


def _proposal(board: BattleState, mission: Mission | None, ticked: list[str]) -> str:
    for outcome in mission.outcomes if mission else ():
        if all(_is_so(board, fact, ticked) for fact in outcome.when):
            return outcome.winner
    one, other = (board.scenario_points[side] for side in SIDES)
    return "draw" if one == other else SIDES[one < other]


def _end(t: Table, mission: Mission | None) -> None:
    if any(t.scenario_points[side] for side in SIDES):
        t.remark(_tally(t))
    ticks = [(tick.id, str(tick.label)) for tick in mission.ticks] if mission else []
    proposed = _proposal(t, mission, t.picks("ticks", _("Look at the table. What is so?"), ticks))
    options = [*((side, name_of(t, side)) for side in SIDES), ("draw", _("A draw"))]
    # Named after the proposal, so that a new tick brings a new one.
    winner = t.pick(f"winner-{proposed}", _("Winner"), options, default=proposed, chips=True)
    t.confirm()
    t.winner = winner if winner == "draw" or winner in t.armies else UNLISTED
    t.say(_("The battle is over."))
    t.say(_("A draw") if winner == "draw" else _("%s wins.") % dict(options)[winner])


def hint(board: BattleState) -> str:
    """The next step of a first game's first round."""
    if not board.option(HINTS) or board.round > 1 or board.winner:
        return ""
    units = board.units(Kind.SQUAD, Kind.VEHICLE)
    army = {"army": board.side_name(board.turn)}
    if all(board.acted[unit] or not (board.on_foot(unit) or board.pilot(unit)) for unit in units):
        return _("Everyone has acted. Press “Next round”; every round goes the same way.")
    if board.active is None:
        if any(board.acted[unit] for unit in units):
            return _("Now %(army)s: tap a unit that has no tick, and press “Move”.") % army
        return (
            _(
                "Set each army along its own edge of the table. "
                "%(army)s starts: tap one of its units, and press “Move”."
            )
            % army
        )
    unit = UnitId(board.active)
    if any(
        "shoot" in done
        for done in [board.deeds[unit], *(board.deeds[x] for x in board.troopers(unit))]
    ):
        return _("Take the dead off the table, and press “End activation”.")
    if board.option("plastic"):
        return _(
            "Move the models up to their speed, 5 cm a step. Only machines fire: "
            "shoot the spring gun, press “Shoot”, and say what it hit. Or press “End activation”."
        )
    return _(
        "Move the models up to their speed, 5 cm a step. If an enemy is in sight, "
        "measure the distance and press “Shoot”. If not, press “End activation”."
    )
