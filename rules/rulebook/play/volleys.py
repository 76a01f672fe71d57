"""A whole squad or machine fires at one enemy unit, from one sheet and as one event."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.battle import _paper, _telling, common
from rules.battle._throws import roller
from rules.battle.common import only_for
from rules.battle.ids import UNLISTED, PieceId, UnitId, row_of
from rules.battle.play import Order
from rules.battle.table import Impossible, Table, listed
from rules.cells import Label
from rules.dice import Dice
from rules.rulebook import combat
from rules.rulebook.odds import Resolution, Shot, Target
from rules.rulebook.play import _figures, _fire, _shooters, attacks, pieces, turns
from rules.rulebook.play._shooters import Shooter
from rules.statlist import Kind

FARTHEST = 60  # steps
_MOST_BURST_SHOTS = 100  # each is a question
_STEPS = frozenset(map(str, range(1, FARTHEST + 1)))


@dataclass(frozen=True)
class Aim:
    target: PieceId
    distance: Decimal
    cover: int
    armor: int = 0  # of a target that is not listed


@dataclass(frozen=True, kw_only=True)
class Gunnery:
    """How an edition shoots."""

    resolution: Resolution
    covers: Mapping[int, Label]
    step: int  # in centimetres
    load: Callable[[Table, UnitId, int], None]  # spends the ammo for that arsenal number
    fire: Callable[[Table, Shot, Aim], bool]  # rolls one shot, and says whether it hit
    is_empty: _shooters.IsEmpty = lambda board, unit, weapon: False
    aftermath: Callable[[Table], None] = lambda t: None
    as_target: Callable[[Table, PieceId], Target] = _figures.as_target
    reach: Callable[[Dice], int] = lambda dice: dice.count * dice.faces + dice.modifier  # at most
    affords: _shooters.Affords = lambda board, unit, arms: True


def carries(
    t: Table,
    dice: str,
    rolls: list[int],
    carried: int,
    distance: Decimal,
    singly: Sequence[bool] = (),
) -> bool:
    """`singly` is whether each die would do, if they are not summed."""
    wording = _("Range %(dice)s: %(rolls)s carries %(carried)d of %(steps)d steps.")
    t.say(wording, dice=dice, rolls=listed(rolls), carried=carried, steps=combat.steps(distance))
    if not (hit := combat.hits(carried, distance)):
        t.say(_("A miss."))
    if t.report.throws:
        verdict = pgettext("a die", "hit") if hit else pgettext("a die", "miss")
        t.judge(verdict, *(singly or [hit] * len(rolls)))
    return hit


def volleying(rules: Gunnery) -> Order:
    @only_for(Kind.SQUAD, Kind.VEHICLE, Kind.GUN)
    def volley(t: Table, unit: UnitId, _value: str) -> None:
        _paper.settle_sizes_first(t, [unit])
        _Volley(t, rules, unit).play()

    return volley


class _Volley:
    def __init__(self, t: Table, rules: Gunnery, unit: UnitId) -> None:
        self.t, self.rules, self.unit = t, rules, unit
        self.aimed = False

    def play(self) -> None:
        t = self.t
        if not (able := _shooters.of_unit(t, self.unit, self.rules.is_empty)):
            raise Impossible(_("It has nothing to shoot with."))
        aim, first = self._ask_aim(able)
        shooters = self._ask_shooters(able, aim, first)
        sprays = {each.key: self._ask_burst(each, aim) for each in shooters}
        with t.trial():
            for each in shooters:
                self._declare(each)
        shots, figures = [each.shot for each in shooters], self._target_figures(aim, first)
        if shots:
            _fire.forecast(t, self.rules.resolution, shots, figures, aim.distance, aim.cover)
        t.confirm(rolls=True)

        memory = [aim.target, str(aim.distance), str(aim.cover)]
        t.aim[self.unit] = t.aim[t.owner(self.unit)] = memory
        targets = dict.fromkeys(x.target for each in sprays.values() for x in (aim, *each))
        names = ", ".join(common.target_name(t, target) for target in targets)
        _telling.open_attack(t, roller(t, self.unit), names)
        before, hits = self._strength(aim.target), []
        for each in shooters:
            if self._victims(aim.target, first):  # nobody fires at what is already gone
                with t.unopposed():
                    self._declare(each)
                hits += self._shoot(each, [aim, *sprays[each.key]], first)
        self.rules.aftermath(t)
        self._sum_up(hits, aim.target, before)

    def _enemies(self) -> list[tuple[UnitId, str]]:
        t = self.t
        units = (unit for side in t.others(t.owner(self.unit)) for unit in t.units(side=side))
        return t.named(unit for unit in units if self._victims(unit))

    def _ask_aim(self, able: list[Shooter]) -> tuple[Aim, str]:
        """The target is a unit here. Also gives the trooper of it who is hit first, if any."""
        t, rules = self.t, self.rules
        last, steps, hidden = t.aim[self.unit] or t.aim[t.owner(self.unit)] or ["", "5", "0"]
        options = [*self._enemies(), (UNLISTED, _("Someone not listed"))]
        likeliest = self._likeliest_target(able, last)
        target = t.pick("target", _("Target"), options, default=likeliest, chips=True)
        armor = t.number("armor", _("Armor or hull"), 3) if target == UNLISTED else 0
        if target != UNLISTED and t.is_price_only(target):  # its figures, right under its name
            _paper.settle_size(t, target, is_target=True)
            rules.as_target(t, self._victims(target)[0])
        distance = self._ask_distance(able, int(steps))
        covers = [(str(cover), str(name)) for cover, name in rules.covers.items()]
        cover = t.pick("cover", _("Cover"), covers, default=hidden, chips=True)
        first = ""
        if target != UNLISTED and t.kind(target) is Kind.SQUAD:
            wording = "%(n)d" if t.is_price_only(target) else _("%(n)d · armor %(armor)d")
            armors = [
                (who, wording % {"n": row_of(who), "armor": pieces.armor(t, who)})
                for who in t.on_foot(target)
            ]
            first = t.pick(f"first-{target}", _("Who is hit first"), armors)
        return Aim(target, Decimal(distance), int(cover), armor), first

    def _likeliest_target(self, able: list[Shooter], last: str) -> str:
        """The last one that it or its side shot at, unless it can harm only others."""
        t = self.t

        def can_harm(unit: UnitId) -> bool:
            if t.is_price_only(unit) or t.is_price_only(self.unit):
                return True
            figures = pieces.as_target(t, self._victims(unit)[0])
            odds = self.rules.resolution
            return any(_fire.expected(odds, x.shot, figures, Decimal(1), 0) for x in able)

        enemies = sorted((unit for unit, _name in self._enemies()), key=lambda unit: unit != last)
        return last if last == UNLISTED else next(filter(can_harm, enemies), last)

    def _ask_distance(self, able: list[Shooter], usual: int) -> str:
        t = self.t
        reach = max(self.rules.reach(dice) for each in able if (dice := each.shot.range))
        may_aim = able[0].trooper and t.option("aiming")
        farthest = min(max(reach * (2 if may_aim else 1), 1), FARTHEST)
        # A chosen distance stays on the ruler, even when the range typed above it falls short.
        chosen = [int(x) for x in t.answers.get("distance", ()) if x in _STEPS]
        marks = sorted({*range(1, farthest + 1), *chosen})
        ruler = [(str(n), _("%d cm") % (n * self.rules.step)) for n in marks]
        offered = min(usual, farthest)
        return t.pick("distance", _("Distance, steps"), ruler, default=str(offered), chips=True)

    def _best_weapons(self, fresh: list[Shooter], aim: Aim, first: str) -> list[Shooter]:
        odds, figures = self.rules.resolution, self._target_figures(aim, first)
        # A burst counts in full only where its further shots have troopers to go at.
        targets = figures.strength if figures.kind == "squad" else 1

        def worth(each: Shooter) -> Fraction:
            harm = _fire.expected(odds, each.shot, figures, aim.distance, aim.cover)
            return harm * min(each.burst, targets)

        return _shooters.best_weapons(self.t, self.unit, fresh, worth, self.rules.affords)

    def _ask_shooters(self, able: list[Shooter], aim: Aim, first: str) -> list[Shooter]:
        t = self.t
        if t.is_price_only(self.unit) and not able[0].trooper:
            return able
        fresh = [each for each in able if each.is_fresh]
        best = fresh if able[0].trooper else self._best_weapons(fresh, aim, first)
        options, offered = [(each.key, each.label) for each in able], [each.key for each in best]
        keys = t.picks("shooters", _("Who fires"), options, offered, follows=True)
        t.require(keys, _("Choose at least one."))
        if sum(each.burst - 1 for each in able if each.key in keys) > _MOST_BURST_SHOTS:
            t.require(
                False, _("One sheet aims up to %d shots of bursts. Tick fewer.") % _MOST_BURST_SHOTS
            )
            return []
        self.aimed = bool(able[0].trooper) and t.option("aiming") and t.flag("aimed", _("Aims"))
        chosen = [replace(x, shot=replace(x.shot, aimed=self.aimed)) for x in able if x.key in keys]
        return chosen[:1] if len(able) > 1 and t.flag("singly", _("One at a time")) else chosen

    def _ask_burst(self, shooter: Shooter, aim: Aim) -> list[Aim]:
        """Its further shots each go at another target: another trooper of a squad will do."""
        t, aims = self.t, []
        is_squad = aim.target != UNLISTED and t.kind(aim.target) is Kind.SQUAD
        options = [(UNLISTED, _("Nobody")), *self._enemies()]
        for n in range(2, shooter.burst + 1):
            name, label = f"burst-{shooter.key}-{n}-{aim.target}", _("Burst, shot %d") % n
            target = t.pick(name, label, options, default=aim.target if is_squad else "")
            if target == UNLISTED:
                continue
            if target == aim.target:
                aims.append(aim)
            else:
                steps = t.number(f"{name}-steps", _("Distance, steps"), int(aim.distance))
                covers = [(str(cover), str(words)) for cover, words in self.rules.covers.items()]
                cover = t.pick(f"{name}-cover", _("Cover"), covers)
                aims.append(Aim(target, Decimal(steps), int(cover)))
        return aims

    def _declare(self, shooter: Shooter) -> None:
        if who := shooter.trooper:
            turns.object_if_in_melee(self.t, who)
            turns.do(self.t, who, turns.WHOLE if self.aimed else "shoot")
        else:
            attacks.declare_weapon(self.t, self.unit, shooter.weapon)
            if not self.t.is_price_only(self.unit):
                self.rules.load(self.t, self.unit, shooter.weapon)

    def _victims(self, target: PieceId, first: str = "") -> list[PieceId]:
        """What is left of a unit, in the order in which it is shot at."""
        t, unit = self.t, UnitId(target)
        if unit == UNLISTED or t.kind(unit) is not Kind.SQUAD:
            return [] if t.is_wreck(unit) else [unit]
        return [*sorted(t.on_foot(unit), key=lambda who: who != first)]

    def _target_figures(self, aim: Aim, first: str) -> Target:
        t = self.t
        if aim.target == UNLISTED:
            return Target("trooper", (aim.armor,))
        victims = self._victims(aim.target, first)
        if first and pieces.full_lives(t, aim.target) == 1:
            return Target("squad", tuple(_figures.armor(t, who) for who in victims))
        return self.rules.as_target(t, victims[0])

    def _shoot(self, shooter: Shooter, aims: list[Aim], first: str) -> list[bool]:
        t, hits, shot_at = self.t, [], set[PieceId]()
        name, weapon = t.name(shooter.trooper or self.unit), ""
        if not (shooter.trooper or t.is_price_only(self.unit)):
            weapon = str(pieces.weapons(t, self.unit)[shooter.weapon].name)
            name += f", {weapon}"
        for aim in aims:
            for victim in [x for x in self._victims(aim.target, first) if x not in shot_at][:1]:
                shot_at.add(victim)
                t.report.victim = common.target_name(t, victim)
                t.report.attacker = roller(t, shooter.trooper or self.unit, weapon)
                t.say(
                    _("%(who)s fires at %(target)s."),
                    who=name,
                    target=common.target_name(t, victim),
                )
                hits.append(self.rules.fire(t, shooter.shot, replace(aim, target=victim)))
        return hits

    def _strength(self, target: PieceId) -> int:
        t, unit = self.t, UnitId(target)
        if unit == UNLISTED:
            return 0
        return sum(pieces.lives(t, who) for who in t.troopers(unit)) + t.hull[unit]

    def _sum_up(self, hits: list[bool], target: PieceId, before: int) -> None:
        t = self.t
        words = _("Hits: %(hits)d of %(shots)d.") % {"hits": sum(hits), "shots": len(hits)}
        _telling.add_to_headline(t, words)
        if target != UNLISTED:
            loss = _("Troopers killed") if t.kind(target) is Kind.SQUAD else _("Damage")
            loss = _("Lives lost") if pieces.full_lives(t, target) > 1 else loss
            words += f" {t.name(target)}. {loss}: {before - self._strength(target)}."
        t.say(words)
