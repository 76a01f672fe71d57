"""A trooper who holds one of several weapons. His first choice is free, and the rest are swaps."""

from django.utils.translation import gettext as _

from rules.battle.common import only_for
from rules.battle.ids import PieceId, TrooperId, UnitId, is_trooper
from rules.battle.state import BattleState
from rules.battle.table import Impossible, Table
from rules.rulebook.play import pieces
from rules.rulebook.statlists import HandWeapon
from rules.statlist import Kind


def take_up(t: Table, who: PieceId, *, to_shoot: bool) -> None:
    """If he attacks before he has chosen, the attack asks."""
    if not is_trooper(who) or who in t.holding or len(weapons := pieces.hand_weapons(t, who)) < 2:
        return
    able = {n: weapon for n, weapon in weapons.items() if weapon.power or not to_shoot}
    if able:
        best = max(able, key=lambda n: 0 if to_shoot else able[n].melee)
        _hold(t, who, _ask(t, who, able, best))


@only_for(Kind.SQUAD)
def wield(t: Table, hero: UnitId, _value: str) -> None:
    who = t.troopers(hero)[0]
    if len(weapons := pieces.hand_weapons(t, who)) < 2:
        raise Impossible(_("The card has no such choice."))
    held = t.holding[who]
    chosen = _ask(t, who, weapons, next(n for n in weapons if n != held))
    is_swap = bool(held) and chosen != held
    t.object_if(is_swap and not swaps_left(t, who), _("His card allows no more swaps."))
    t.confirm()
    if is_swap:
        t.swapped[who] += 1
    if chosen != held:
        _hold(t, who, chosen)


def swaps_left(board: BattleState, who: TrooperId) -> int:
    card = board.line(who).entry.statlist
    allowed: int = getattr(card and card.figures, "swaps", 0)
    return max(allowed - board.swapped[who], 0)


def _ask(t: Table, who: TrooperId, weapons: dict[int, HandWeapon], offered: int) -> int:
    options = [(str(n), str(weapon.name)) for n, weapon in weapons.items()]
    return int(t.pick(f"weapon-{who}", _("Weapon"), options, default=str(offered), chips=True))


def _hold(t: Table, who: TrooperId, number: int) -> None:
    t.holding[who] = number
    weapon = pieces.hand_weapons(t, who)[number].name
    t.say(_("%(who)s holds: %(weapon)s."), who=t.name(who), weapon=weapon)
