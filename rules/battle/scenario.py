"""A round limit, scenario points and a mission, laid over any edition's battle."""

from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import gettext as _

from rules.battle import _endings, common
from rules.battle.ids import SIDES, SideId, UnitId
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
            _endings.end(t, mission, is_round_over=False)
        else:
            play.orders["end"](t, who, value)

    def next_round(t: Table, who: str, seen: str) -> None:
        if seen and seen != str(t.round):
            return
        if not _endings.is_last_round(t):
            if t.markers:
                _endings.score_markers(t)
                t.confirm("markers")
                t.say(_endings.tally(t))
            play.orders["round"](t, who, seen)
            return
        t.remark(_("That was the last round."))
        if t.markers:
            _endings.end(t, missions.get(t.mission), is_round_over=True)
        else:
            end(t, who, "")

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
    return _endings.name_of(board, side)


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
    t.say(_("Rounds") + f": {last or '∞'}. {_endings.tally(t)}")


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
    has_shot = "shoot" in board.deeds[unit] or any(
        "shoot" in board.deeds[who] for who in board.troopers(unit) if not board.seat(who)
    )
    seats = (board.seat(who) for who in board.on_foot(unit))
    guns = [gun for gun in seats if gun and not board.fired[gun]]
    if guns and (has_shot or board.option("plastic")):
        dead = _("Take the dead off the table.") + " " if has_shot else ""
        return dead + _(
            "Its troopers also fire the mortars: close the card, tap “%(gun)s” and press “Shoot”. "
            "Then come back and press “End activation”."
        ) % {"gun": board.name(guns[0])}
    if has_shot:
        return _("Take the dead off the table, and press “End activation”.")
    if board.option("plastic"):
        return _(
            "Move the models up to their speed, 5 cm a step. Only machines fire: "
            "shoot the spring gun, press “Shoot”, and say what it hit. Or press “End activation”."
        )
    mortars = " " + _("Its mortars fire now too, from their own cards.") if guns else ""
    return (
        _(
            "Move the models up to their speed, 5 cm a step. If an enemy is in sight, "
            "measure the distance and press “Shoot”. If not, press “End activation”."
        )
        + mortars
    )
