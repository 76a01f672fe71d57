"""The 2005 edition at the table."""

from django.utils.translation import gettext as _

from rules.battle import common
from rules.battle._paper import counting_all
from rules.battle.play import BattleRules
from rules.battle.table import OWN_DICE
from rules.edition2005.play import harm, melee, shooting, status
from rules.rulebook.play import hulls, turns, volleys
from rules.rulebook.play.orders import ORDERS
from rules.rulebook.play.status import standing, worth


def options() -> dict[str, str]:
    return {
        "plastic": _("Plastic shells"),
        "ammo": _("Ammo"),
        "grenades": _("Grenades"),
        "aiming": _("Aiming"),
        "panic": _("Panic"),
        "blasts": _("Blasts"),
        "jumps": _("Jump packs"),
        OWN_DICE: _("We roll initiative ourselves"),
    }


PLAY = BattleRules(
    orders=ORDERS
    | {
        "option": common.switching(options),
        "move": turns.move,
        "volley": volleys.volleying(shooting.GUNNERY),
        "shoot": counting_all(shooting.shoot),
        "grenade": counting_all(shooting.grenade),
        "fight": counting_all(melee.fight),
        "hit": harm.take_hit,
        "crash": hulls.crashing(harm.wound),
        "ammo": harm.set_ammo,
        "down": common.set_down,
    },
    options=options,
    status=status.status,
    worth=worth,
    standing=standing,
)
