"""Steps that every attack has."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from django.utils.translation import gettext as _

from rules.battle.ids import UNLISTED, PieceId, TrooperId, UnitId, unit_of
from rules.battle.table import Impossible, Table
from rules.chances import Spread
from rules.rulebook.odds import Harm, Target
from rules.rulebook.play import _figures, pieces, turns
from rules.statlist import Kind


def forecast(t: Table, outcome: Spread[Harm], target: Target, hopeless: str = "") -> None:
    """`hopeless` says why, should there be no chance at all."""
    if hopeless and not outcome.chance(lambda h: h.damage):
        t.forecast(hopeless, Fraction(0))
        return
    t.forecast(_("Chance to damage"), outcome.chance(lambda h: h.damage))
    if target.kind not in ("trooper", "squad"):
        t.forecast(_("Destroys it"), outcome.chance(lambda h: h.damage >= target.strength))
    elif target.lives > 1:
        t.forecast(_("Kills him"), outcome.chance(lambda h: h.damage >= target.strength))
    if target.pilot_armor is not None:
        t.forecast(_("Kills the pilot"), outcome.chance(lambda h: h.pilot_dead))


def declare_weapon(t: Table, unit: UnitId, weapon: int) -> None:
    """Counts one shot of that arsenal number against the machine's round."""
    fired, rate = t.fired[unit], pieces.machine(t, unit).fire_rate
    if t.kind(unit) is Kind.VEHICLE:
        t.object_if(weapon in fired, _("Each weapon fires once a round."))
    t.object_if(len(fired) >= rate, _("%(who)s has used up its fire rate."), who=t.name(unit))
    if not fired:
        _begin_firing(t, unit)
    else:
        turns.activate(t, unit if t.kind(unit) is Kind.VEHICLE else unit_of(_gunner(t, unit)))
    turns.object_if_in_melee(t, unit)
    t.fired[unit] = [*fired, weapon]


def _gunner(t: Table, gun: UnitId) -> TrooperId:
    if not t.crew(gun):
        raise Impossible(
            _("Nobody mans %(who)s. Use “Man a machine” on a squad.") % {"who": t.name(gun)}
        )
    return t.crew(gun)[0]


def _begin_firing(t: Table, unit: UnitId) -> None:
    """A gun acts through its gunner, and takes the place of his own shot."""
    if t.kind(unit) is Kind.VEHICLE:
        turns.do(t, unit, "shoot")
        return
    gunner = _gunner(t, unit)
    turns.do(t, gunner, "shoot")
    turns.object_if_in_melee(t, gunner)
    too_low = _figures.is_outranked(t, gunner, unit)
    t.object_if(too_low, _("The rank of %(who)s is too low."), who=t.name(gunner))
    t.object_if(t.down[unit], _("%(who)s is down, and needs repair."), who=t.name(unit))


def caught_in_blast(
    t: Table,
    radius: int,
    candidates: Iterable[PieceId],
    likely: Sequence[str] = (),
    near: PieceId = UNLISTED,
) -> list[PieceId]:
    """The unit that it is `near` is listed first, and then the rest of that side."""
    everyone, close = list(candidates), {who.partition(".")[0] for who in (near, *likely)}
    side = None if near == UNLISTED else t.owner(near)
    shown = sorted(everyone, key=lambda who: (unit_of(who) not in close, t.owner(who) != side))
    label = _("Who is within %(steps)d of the blast?") % {"steps": radius}
    victims = t.picks(t.again("victims"), label, t.named(shown), likely)
    t.confirm(t.again("blast"))
    return [who for who in everyone if who in victims]
