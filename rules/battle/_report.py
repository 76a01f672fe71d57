"""What an order came to, in the few lines that tell the players what to do with their models.

Losses are read from the state before and after, so no order can leave one out.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from rules.battle._throws import Roller, Throw
from rules.battle.ids import TrooperId, UnitId, row_of
from rules.battle.state import BattleState
from rules.statlist import Kind


@dataclass
class Report:
    headline: str = ""  # without one, the working is short enough to show
    is_attack: bool = False
    attacker: Roller = field(default_factory=Roller)  # who rolls, unless a roll says otherwise
    victim: str = ""  # of the attacker's next dice, if the headline does not name him
    unlisted_damage: int = 0
    overruled: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)  # what the state does not show
    throws: list[Throw] = field(default_factory=list)

    def stored(self, before: BattleState, after: BattleState, *, is_whole: bool) -> dict[str, Any]:
        """As an event keeps it."""
        effects = list(_effects(before, after)) if self.headline else []
        if self.unlisted_damage:
            effects.append(_("Damage to the target: %d.") % self.unlisted_damage)
        if self.is_attack and is_whole and not effects:
            effects.append(_("No losses."))
        throws = [
            [each.by.unit, each.by.part, each.caption, each.faces, each.dice, list(each.marks)]
            for each in self.throws
        ]
        advice = list(dict.fromkeys([*self.advice, *self.overruled]))
        return {"headline": self.headline, "effects": effects, "advice": advice, "throws": throws}


def troopers_of(board: BattleState, squad: UnitId, troopers: Sequence[TrooperId]) -> str:
    """Such as "Tribunators, troopers 2, 5". A hero is just his name."""
    if len(board.troopers(squad)) == 1:
        return board.name(squad)
    rows = ", ".join(str(row) for row in sorted(map(row_of, troopers)))
    wording = _("trooper %s") if len(troopers) == 1 else _("troopers %s")
    return f"{board.name(squad)}, {wording % rows}"


def machine_flags(board: BattleState, unit: UnitId) -> list[str]:
    """What keeps it from acting, for its tile."""
    flags = [_("fallen")] if board.down[unit] else []
    if not board.crews[unit]:
        flags.append(_("no pilot") if board.kind(unit) is Kind.VEHICLE else _("no crew"))
    return flags


def _effects(before: BattleState, after: BattleState) -> Iterator[str]:
    for unit in after.lines:
        if after.kind(unit) is Kind.SQUAD:
            yield from _of_squad(before, after, unit)
        elif after.kind(unit):
            yield from _of_machine(before, after, unit)
        elif lost := before.plates[unit] - after.plates[unit]:
            yield ngettext("%d plate is destroyed.", "%d plates are destroyed.", lost) % lost
    for side in after.armies:
        if after.is_out(side) and not before.is_out(side):
            yield _("%(army)s has nobody left, and is out.") % {"army": after.side_name(side)}


def _of_squad(before: BattleState, after: BattleState, squad: UnitId) -> Iterator[str]:
    """Its pilots are told of with their vehicles."""
    standing = (who for who in after.troopers(squad) if not before.dead[who])
    on_foot = [who for who in standing if not (seat := before.seat(who)) or not before.pilot(seat)]
    if dead := [who for who in on_foot if after.dead[who]]:
        wording = _("Killed: %s.") if len(dead) == 1 else pgettext("several", "Killed: %s.")
        yield wording % troopers_of(after, squad, dead)
    card = after.line(squad).entry.statlist
    for who in on_foot:
        if card and not after.dead[who] and after.wounds[who] != before.wounds[who]:
            old, new = card.lives - before.wounds[who], card.lives - after.wounds[who]
            figures = {"who": after.name(squad), "old": old, "new": new}
            yield _("%(who)s: lives %(old)d → %(new)d.") % figures


def _of_machine(before: BattleState, after: BattleState, unit: UnitId) -> Iterator[str]:
    name = {"who": after.name(unit)}
    if after.is_wreck(unit):
        if not before.is_wreck(unit):
            yield _("%(who)s is destroyed.") % name
    else:
        yield from _of_gauges(before, after, unit)
    if pilot := before.pilot(unit):
        figures = name | {"pilot": after.name(pilot)}
        if after.dead[pilot]:
            yield _("%(who)s: the pilot is killed (%(pilot)s).") % figures
        elif after.seat(pilot) != unit:
            yield _("%(who)s: the pilot lives, and gets out (%(pilot)s).") % figures
    elif before.crew(unit) and not (after.crew(unit) or after.is_wreck(unit)):
        yield _("%(who)s is left with no crew.") % name


def _of_gauges(before: BattleState, after: BattleState, unit: UnitId) -> Iterator[str]:
    name = {"who": after.name(unit)}
    # The hull of a card with only a price may have been typed for this very attack.
    hull = before.hull.get(unit) or int(after.last_typed[f"paper-{unit}-hull"] or 0)
    if after.hull[unit] < hull:
        yield _("%(who)s: hull %(old)d → %(new)d.") % (
            name | {"old": hull, "new": after.hull[unit]}
        )
    if (new := after.damage[unit]) != (old := before.damage[unit]):
        yield _("%(who)s: damage %(old)d → %(new)d.") % (name | {"old": old, "new": new})
    if after.down[unit] and not before.down[unit]:
        yield _("%(who)s falls over.") % name
    if after.stunned[unit] and not before.stunned[unit]:
        yield _("%(who)s misses its next activation.") % name
