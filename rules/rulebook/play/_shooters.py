"""Who of a unit can fire in a volley, and which weapons are best."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import gettext as _

from rules.battle.ids import TrooperId, UnitId, row_of
from rules.battle.state import BattleState
from rules.battle.table import Table
from rules.rulebook.odds import Shot
from rules.rulebook.play import _arms, _figures, pieces, turns
from rules.statlist import Kind

IsEmpty = Callable[[BattleState, UnitId, int], bool]
Affords = Callable[[BattleState, UnitId, Sequence[int]], bool]


@dataclass(frozen=True)
class Shooter:
    key: str
    label: str
    shot: Shot
    is_fresh: bool
    trooper: TrooperId | None = None
    weapon: int = 0
    burst: int = 1


def of_unit(t: Table, unit: UnitId, is_empty: IsEmpty) -> list[Shooter]:
    if t.is_price_only(unit):
        return _from_paper(t, unit)
    return _troopers(t, unit) if t.kind(unit) is Kind.SQUAD else _weapons(t, unit, is_empty)


def best_weapons(
    t: Table,
    unit: UnitId,
    fresh: list[Shooter],
    worth: Callable[[Shooter], Fraction],
    affords: Affords,
) -> list[Shooter]:
    """As many as its fire rate and ammo allow, but none that would only waste a shot."""
    shots_left = pieces.machine(t, unit).fire_rate - len(t.fired[unit])
    best: list[Shooter] = []
    for each in sorted(list(filter(worth, fresh)) or fresh, key=worth, reverse=True):
        weapons = [x.weapon for x in (*best, each)]
        if len(weapons) <= shots_left and affords(t, unit, weapons):
            best.append(each)
    return best


def _troopers(t: Table, squad: UnitId) -> list[Shooter]:
    """Pilots and gunners have other work."""
    found = []
    for who in (who for who in t.on_foot(squad) if not t.seat(who)):
        _arms.take_up(t, who, to_shoot=True)
        if (man := pieces.trooper(t, who)).range and man.power:
            dice = f" · {man.range.as_range()}/{man.power.as_power()}"
            found.append(_trooper(t, who, Shot(man.range, man.power), dice))
    return found


def _trooper(t: Table, who: TrooperId, shot: Shot, dice: str = "") -> Shooter:
    hindrances = (
        ({"shoot", turns.WHOLE} & set(t.deeds[who]), _("has fired")),
        (t.panicking[who], _("in panic")),
        (turns.is_in_melee(t, who), _("in melee")),
    )
    why = next((f" · {words}" for is_so, words in hindrances if is_so), "")
    return Shooter(who, f"{row_of(who)}{dice}{why}", shot, not why, who)


def _from_paper(t: Table, unit: UnitId) -> list[Shooter]:
    """One weapon at a time, which the player reads off the card."""
    if t.kind(unit) is not Kind.SQUAD:
        t.remark(_("One shot of one weapon. Mark its ammo on the card."))
        shot = _figures.shot(t, unit, may_blast=t.option("blasts"))
        return [Shooter("1", _("Weapon"), shot, True, weapon=len(t.fired[unit]) + 1)]
    t.remark(_("Tick those who have this weapon. The others can shoot next."))
    shot = _figures.shot(t, unit, may_blast=False)
    return [_trooper(t, who, shot) for who in t.on_foot(unit) if not t.seat(who)]


def _weapons(t: Table, unit: UnitId, is_empty: IsEmpty) -> list[Shooter]:
    """The hardest hitters first. A gun's one weapon may fire as often as its fire rate."""
    repeats = max(pieces.machine(t, unit).fire_rate, 1) if t.kind(unit) is Kind.GUN else 1
    found = []
    for number, weapon in pieces.weapons(t, unit).items():
        if not (weapon.range and weapon.power):
            continue
        shot = Shot(weapon.range, weapon.power, blast=weapon.blast if t.option("blasts") else None)
        label = f"{weapon.name} · {weapon.range.as_range()}/{weapon.power.as_power()}"
        empty = " · " + _("empty") if is_empty(t, unit, number) else ""
        burst = getattr(weapon, "burst", 0) or 1
        for repeat in range(repeats):
            why = " · " + _("has fired") if t.fired[unit].count(number) > repeat else empty
            key = f"{number}{'+' * repeat}"
            found.append(Shooter(key, label + why, shot, not why, None, number, burst))
    return sorted(found, key=lambda each: -each.shot.power.count * each.shot.power.faces)
