"""The 2002 edition at the table."""

from rules.battle import _paper, common
from rules.battle._paper import counting_all, counting_own
from rules.battle.play import BattleRules
from rules.edition2002 import combat
from rules.edition2002.play import attacks, harm, manoeuvres, melee, status, turns


def options() -> dict[str, str]:
    return {"early": str(combat.EARLY_PRINTING)}


PLAY = BattleRules(
    orders={
        "join": turns.join,
        "round": turns.next_round,
        "turn": common.turn_giving(turns.finish),
        "points": turns.set_points,
        "option": common.switching(options),
        "end": common.ending(turns.worth),
        "done": turns.done,
        "move": counting_own(manoeuvres.move),
        "reform": manoeuvres.reform,
        "split": counting_own(manoeuvres.split),
        "merge": counting_all(manoeuvres.merge),
        "board": counting_own(manoeuvres.board),
        "leave": manoeuvres.leave,
        "repair": manoeuvres.repair,
        "ability": manoeuvres.ability,
        "shoot": counting_all(attacks.shoot),
        "hit": attacks.take_hit,
        "fight": counting_all(melee.fight),
        "save": counting_own(harm.roll_saves),
        "dead": harm.set_dead,
        "gauge": harm.set_gauge,
        "ammo": harm.set_ammo,
        "size": _paper.set_size,
        "wreck": harm.set_wreck,
        "down": common.set_down,
    },
    options=options,
    status=status.status,
    worth=turns.worth,
    standing=status.standing,
)
