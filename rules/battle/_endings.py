"""Markers, and who has won a mission."""

from django.utils.translation import gettext as _

from rules.battle.ids import SIDES, UNLISTED, SideId, TrooperId, UnitId, home_side
from rules.battle.missions import Mission
from rules.battle.state import BattleState
from rules.battle.table import Table
from rules.statlist import Kind


def name_of(board: BattleState, side: SideId) -> str:
    return board.side_name(side) if side in board.armies else _("The opponent")


def tally(board: BattleState) -> str:
    points = " : ".join(str(board.scenario_points[side]) for side in SIDES)
    return _("Scenario points") + f" {points}."


def is_last_round(board: BattleState) -> bool:
    return 0 < board.last_round <= board.round


def score_markers(t: Table) -> None:
    """Asks who holds each. The caller confirms that."""
    options = [("-", _("Neutral")), *((side, name_of(t, side)) for side in SIDES)]
    held = [*t.holders, *["-"] * t.markers]
    t.holders = [
        t.pick(f"marker-{n}", _("Marker %d") % n, options, default=held[n - 1], chips=True)
        for n in range(1, t.markers + 1)
    ]
    for side in SIDES:
        t.scenario_points[side] += t.holders.count(side)


def _scores_this_round(t: Table) -> bool:
    """A battle that is ended early may or may not have finished its round."""
    is_likely = is_last_round(t) or not t.round_is_untouched
    # One who confirms without having been asked means the points as they stand.
    offered = "1" if is_likely and not t.answers.get("passed") else "0"
    options = [("1", _("Count them")), ("0", _("Do not count"))]
    label = _("Markers of round %d") % t.round
    return t.pick("scored", label, options, default=offered, chips=True) == "1"


def _troopers(board: BattleState, side: SideId) -> list[TrooperId]:
    return [who for squad in board.units(Kind.SQUAD, side=side) for who in board.troopers(squad)]


def _known(board: BattleState, fact: str) -> str:
    """A fact in words, if the battle shows it to be so."""
    word, _colon, who = fact.partition(":")
    side, unit = SideId(who), UnitId(who)
    match word:
        case "out" if side in board.armies and board.is_out(side):
            return _("%(army)s has nobody left, and is out.") % {"army": board.side_name(side)}
        case "halved":
            dead = [board.dead[man] for man in _troopers(board, side)]
            if 2 * sum(dead) >= len(dead):
                figures = {"army": name_of(board, side), "dead": sum(dead), "all": len(dead)}
                return _("%(army)s: %(dead)d of %(all)d troopers are dead.") % figures
        case "wrecked" if board.is_wreck(unit):
            return _("%(who)s is destroyed.") % {"who": board.name(unit)}
        case "pilot-killed":
            own = _troopers(board, home_side(unit))
            if any(board.dead[man] and board.last_seat[man] == unit for man in own):
                return _("%s: its pilot was killed.") % board.name(unit)
        case "captured" if board.owner(unit) != home_side(unit):
            return _("%s is captured.") % board.name(unit)
    return ""


def _proposal(board: BattleState, mission: Mission | None, ticked: list[str]) -> str:
    outcomes = mission.outcomes if mission else ()
    met = [x for x in outcomes if all(fact in ticked or _known(board, fact) for fact in x.when)]
    if met and met[0].when:
        return met[0].winner
    standing = [side for side in SIDES if not _known(board, f"out:{side}")]
    if len(standing) == 1 and not is_last_round(board):  # it has the remaining rounds to itself
        return standing[0]
    if met:
        return met[0].winner
    one, other = (board.scenario_points[side] for side in SIDES)
    return "draw" if one == other else SIDES[one < other]


def end(t: Table, mission: Mission | None, *, is_round_over: bool) -> None:
    """The last markers are on the winner's sheet, so that the two cannot disagree."""
    if t.markers and (is_round_over or _scores_this_round(t)):
        score_markers(t)
    facts = [fact for each in (mission.outcomes if mission else ()) for fact in each.when]
    for fact in dict.fromkeys([*facts, *(f"out:{side}" for side in SIDES)]):
        if words := _known(t, fact):
            t.remark(words)
    ticks = [(tick.id, str(tick.label)) for tick in mission.ticks] if mission else []
    proposed = _proposal(t, mission, t.picks("ticks", _("Look at the table. What is so?"), ticks))
    options = [*((side, name_of(t, side)) for side in SIDES), ("draw", _("A draw"))]
    has_points = t.markers or any(t.scenario_points[side] for side in SIDES)
    label = _("Winner") + (f" · {tally(t)}".removesuffix(".") if has_points else "")
    # Named after the proposal, so that a new tick brings a new one.
    winner = t.pick(name := f"winner-{proposed}", label, options, default=proposed, chips=True)
    seen = [key for key in t.answers if key.startswith("winner-")]
    is_unseen = seen and name not in seen and "start" in t.answers.get("passed", ())
    t.require(not is_unseen, _("The proposed winner has changed. Look again."))
    t.confirm()
    t.winner = winner if winner == "draw" or winner in t.armies else UNLISTED
    if has_points:
        t.say(tally(t))
    t.say(_("The battle is over."))
    t.say(_("A draw") if winner == "draw" else _("%s wins.") % dict(options)[winner])
