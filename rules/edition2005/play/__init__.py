"""The 2005 edition at the table."""

from django.utils.translation import gettext as _

from rules.battle import common
from rules.battle.play import BattleRules
from rules.edition2005.play import crews, harm, melee, shooting, status, turns


def options() -> dict[str, str]:
    return {
        "plastic": _("Plastic shells"),
        "ammo": _("Ammo"),
        "grenades": _("Grenades"),
        "aiming": _("Aiming"),
        "panic": _("Panic"),
        "blasts": _("Blasts"),
        "jumps": _("Jump packs"),
    }


PLAY = BattleRules(
    orders={
        "join": turns.join,
        "round": turns.next_round,
        "turn": common.turn_giving(turns.finish),
        "option": common.switching(options),
        "end": common.end,
        "move": turns.move,
        "acted": turns.set_acted,
        "done": turns.done,
        "shoot": shooting.shoot,
        "fight": melee.fight,
        "board": crews.board,
        "leave": crews.leave,
        "repair": crews.repair,
        "hit": harm.take_hit,
        "dead": harm.set_dead,
        "gauge": harm.set_hull,
        "ammo": harm.set_ammo,
        "down": common.set_down,
    },
    options=options,
    status=status.status,
    worth=status.worth,
    standing=status.standing,
)
