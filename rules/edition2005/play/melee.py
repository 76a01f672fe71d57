"""Hand to hand."""

from django.utils.translation import gettext as _

from rules.battle import common
from rules.battle.common import only_for
from rules.battle.ids import UNLISTED, PieceId, UnitId, is_trooper
from rules.battle.table import Table, listed
from rules.edition2005 import combat, odds
from rules.edition2005.odds import Target
from rules.edition2005.play import harm, pieces, turns
from rules.edition2005.play.shooting import forecast
from rules.statlist import Kind


@only_for(Kind.SQUAD, Kind.VEHICLE)
def fight(t: Table, unit: UnitId, _value: str) -> None:
    who: PieceId = unit
    if t.kind(unit) is Kind.SQUAD:
        fresh_first = sorted(t.on_foot(unit), key=lambda man: "fight" in turns.deeds(t, man))
        who = t.pick("who", _("Attacker"), t.named(fresh_first))
    turns.do(t, who, "fight")
    t.object_if(
        pieces.chassis(t, who) == "flyer", _("A flyer gets a second move instead of a fight.")
    )
    target = common.pick_target(t, common.enemies(t, t.owner(who)))
    rear = t.flag("rear", _("From behind"))
    attack = pieces.trooper(t, who).melee if is_trooper(who) else _vehicle(t, who)
    defence, passive, figures = _defence(t, target, rear)
    forecast(t, odds.melee(attack, defence, figures, rear=rear, passive=passive), figures)
    t.confirm(rolls=True)

    t.say(_("%(who)s attacks %(target)s."), who=t.name(who), target=common.target_name(t, target))
    rolls = t.roll(_("Attacker"), 6, 2 if rear else 1)
    [against] = [0] if passive else t.roll(_("Defender"), 6)
    damage = combat.melee_damage(rolls, attack, against, defence)
    t.say(
        _("%(attack)s against %(defence)s, damage %(damage)d."),
        attack=f"({listed(rolls)}) + {attack}",
        defence=defence if passive else f"({against}) + {defence}",
        damage=damage,
    )
    harm.wound(t, target, damage)
    if target != UNLISTED:
        t.foes[who] = [*t.foes[who], target]
        t.foes[target] = [*t.foes[target], who]


def _vehicle(t: Table, unit: UnitId, *, from_behind: bool = False) -> int:
    weapons = pieces.machine(t, unit).melee(t.line(unit).entry.mounted)
    return combat.vehicle_melee(pieces.armor(t, unit), weapons, from_behind=from_behind)


def _defence(t: Table, target: PieceId, rear: bool) -> tuple[int, bool, Target]:
    """What it adds to its die, whether it rolls none, and what it is."""
    if target == UNLISTED:
        defence = t.number("defence", _("Adds to the die"), 3)
        return (
            defence,
            t.flag("passive", _("Rolls no die: a gun or an empty vehicle")),
            Target("trooper", (0,)),
        )
    figures = pieces.as_target(t, target)
    if is_trooper(target) or not t.pilot(target):
        return pieces.armor(t, target), not is_trooper(target), figures
    t.object_if(figures.kind == "flyer", _("A flyer can be fought only while it has no pilot."))
    return _vehicle(t, target, from_behind=rear), False, figures
