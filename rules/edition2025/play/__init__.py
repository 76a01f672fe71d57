"""Star System at the table. None of its rules is optional."""

from django.utils.translation import gettext as _

from rules.battle import common
from rules.battle._paper import counting_all
from rules.battle.play import BattleRules
from rules.battle.table import OWN_DICE
from rules.edition2025 import odds
from rules.edition2025.play import _heroes, harm, moving, panic, shooting, status
from rules.rulebook.play import _arms, hulls, melee, volleys
from rules.rulebook.play.orders import ORDERS
from rules.rulebook.play.status import standing, worth


def options() -> dict[str, str]:
    return {OWN_DICE: _("We roll initiative ourselves")}


PLAY = BattleRules(
    orders=ORDERS
    | {
        "option": common.switching(options),
        "move": moving.move,
        "ram": counting_all(moving.ram),
        "volley": volleys.volleying(shooting.GUNNERY),
        "grenade": counting_all(shooting.grenade),
        "track": shooting.set_track,
        "ammo": shooting.set_shared_ammo,
        "gauge": _heroes.set_gauge,
        "wield": _arms.wield,
        "fight": counting_all(
            melee.fighting(odds.RESOLUTION, harm.wound, has_support=True, aftermath=panic.test_all)
        ),
        "hit": harm.take_hit,
        "crash": hulls.crashing(harm.wound),
        "panic": panic.test,
    },
    options=options,
    status=status.status,
    worth=worth,
    standing=standing,
)
