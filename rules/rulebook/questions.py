"""The odds pages. An edition adds its cover, and what else it alone has."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.chances import Spread
from rules.fields import DiceField, DistanceField, SwitchField
from rules.questions import Question, Report, figure
from rules.rulebook import combat, matchups
from rules.rulebook._wording import thrower_fate
from rules.rulebook.odds import Harm, Resolution, Shot, Target, penetrations
from rules.rulebook.statlists import Blast, Gun, Squad, figures_of
from rules.statlist import Kind
from rules.text import percent

TARGETS = [
    ("trooper", _("Trooper")),
    ("vehicle", _("Vehicle")),
    ("flyer", _("Flyer")),
    ("gun", _("Gun")),
]
CURVE_STEPS = 24


class Attack(Question):
    resolution: ClassVar[Resolution]
    kind = forms.ChoiceField(label=_("Kind"), choices=TARGETS, initial="trooper")
    pilot = figure(_("Pilot's armor"), 3)

    def adapt_target(self, *typed: str) -> None:
        if self.theirs:
            self.drop("kind", *typed)
        piloted = (
            self.theirs.line.entry.kind is Kind.VEHICLE
            if self.theirs
            else self.data["kind"] in ("vehicle", "flyer")
        )
        if not piloted or (self.theirs and self.theirs.pilot):
            self.drop("pilot")

    def aim_at(self, typed_armor: int) -> Target:
        pilot = self.cleaned_data.get("pilot")
        if self.theirs:
            return matchups.target_of(self.theirs.line, next(iter(self.theirs.pilot), pilot))
        return Target(self.cleaned_data["kind"], (typed_armor,), pilot)

    def describe(
        self, harm: Spread[Harm], target: Target
    ) -> tuple[list[tuple[str, Fraction]], str]:
        ends = {"trooper": _("Kills him"), "squad": _("Wipes out the squad")}
        figures = [
            (
                str(ends.get(target.kind, _("Destroys it"))),
                harm.chance(lambda h: h.damage >= target.strength),
            )
        ]
        if target.pilot_armor is not None:
            figures.append((str(_("Kills the pilot")), harm.chance(lambda h: h.pilot_dead)))
        if target.lives > 1:
            return figures, str(_("Lives lost"))
        return figures, str(_("Troopers killed") if target.kind == "squad" else _("Damage"))


class ShotForm(Attack):
    weapon = forms.TypedChoiceField(label=_("Fires"), coerce=int, initial=0)
    range = DiceField(label=_("Range"), initial=_("D6+2"))
    power = DiceField(label=_("Power"), initial=_("2D6"))
    shots = figure(_("Shots"), 1, most=24, least=1)
    blast = DiceField(label=_("Blast power"), required=False)
    grenade = SwitchField(label=_("Throws a grenade"))
    thrower = figure(_("Thrower's armor"), 2)
    armor = figure(_("Armor or hull"), 3)
    distance = DistanceField(initial=5)
    bystander = figure(_("Armor of a trooper in the blast"), 2)
    TARGET_FIELDS: Sequence[str] = ("target", "kind", "armor", "pilot")
    SITUATION_FIELDS = ("distance", "cover", "bystander")

    def adapt(self) -> None:
        self.adapt_target("armor")
        if self.ours and self.ours.line.entry.kind is not Kind.SQUAD:
            self.drop("aimed", "grenade")
        if self.is_on("grenade"):
            self.drop("weapon", "range", "power", "shots", "blast", "aimed", "bystander")
            return
        self.drop("thrower")
        if not self.ours:
            self.drop("weapon", *([] if self.data["blast"] else ["bystander"]))
            return
        line, shots = self.ours.line, matchups.shots_of(self.ours.line)
        unit = figures_of(line.entry)
        arsenal = [*unit.hand_weapons.values()] if isinstance(unit, Squad) else unit.arsenal
        names = {n: arsenal[n - 1].name if arsenal else str(_("Trooper")) + f" {n}" for n in shots}
        self.offer("weapon", [(0, _("The whole volley")), *names.items()])
        blasts = any(shot.blast for shot in shots.values())
        self.drop("range", "power", "shots", "blast", *([] if blasts else ["bystander"]))

    def grenade_shot(self) -> Shot:
        return Shot(None, combat.GRENADE)

    def thrower_risk(self) -> Fraction:
        raise NotImplementedError

    def first_armor(self, target: Target) -> int:
        """The armor that the first shot faces."""
        return target.armors[0]

    def to_beat(self, target: Target) -> int:
        """What its power dice must roll above."""
        return self.first_armor(target)

    def volley(self, target: Target, distance: Decimal) -> list[Shot]:
        data = self.cleaned_data
        aimed = data.get("aimed", False)
        if data.get("grenade"):
            return [self.grenade_shot()]
        if not self.ours:
            blast = data["blast"] and Blast(radius=1, power=data["blast"])
            return [Shot(data["range"], data["power"], aimed, blast)] * int(data["shots"])
        if data["weapon"]:
            return [matchups.shots_of(self.ours.line, aimed=aimed)[data["weapon"]]]
        line, cover = self.ours.line, data["cover"]
        return matchups.volley_of(self.resolution, line, target, distance, cover, aimed=aimed)

    def report(self) -> Report:
        data = self.cleaned_data
        target, distance, cover = self.aim_at(data.get("armor", 0)), data["distance"], data["cover"]
        shots = self.volley(target, distance)
        harm = self.resolution.volley(shots, target, distance, cover)
        ends, spread = self.describe(harm, target)
        figures = [(str(_("Hits")), self.resolution.any_hit(shots, distance, cover)), *ends]
        if data.get("grenade"):
            card = self.ours and self.ours.line.entry.statlist
            figures.append((thrower_fate(card.lives if card else 1), self.thrower_risk()))
        if any(shot.blast for shot in shots):
            risk = self.resolution.bystander_risk(shots, distance, data["bystander"], cover)
            figures.append((str(_("Kills a trooper in the blast")), risk))

        def chance_at(steps: int) -> Fraction:
            # Until the first damage the armor is whole, so a lone trooper of that armor will do.
            stand_in = Target("trooper", (self.first_armor(target),))
            there = self.volley(target, Decimal(steps))
            harm = self.resolution.volley(there, stand_in, Decimal(steps), cover)
            return harm.chance(lambda h: h.damage)

        return Report(
            headline=str(_("Chance to damage")),
            chance=harm.chance(lambda h: h.damage),
            working=_working(shots, figures[0][1], self.to_beat(target)),
            figures=figures,
            spreads=[(spread, harm.seen_as(lambda h: h.damage).table())],
            curve=[(steps, chance_at(steps)) for steps in range(1, CURVE_STEPS + 1)],
        )


def _working(shots: list[Shot], hit: Fraction, armor: int) -> str:
    if not shots:
        return str(_("It has nothing to shoot with."))
    if len(shots) > 1:
        listed = ", ".join(f"{s.range.as_range()} / {s.power.as_power()}" for s in shots if s.range)
        return _("In turn: %s. Each shot faces the armor that the last one left.") % listed
    [shot] = shots
    return _("Hits: %(hit)s. Then some die of %(power)s beats %(armor)d: %(hurt)s.") % {
        "hit": percent(hit),
        "power": shot.power.as_power(),
        "armor": armor,
        "hurt": percent(penetrations(shot.power, armor).chance()),
    }


class MeleeForm(Attack):
    fighter = forms.TypedChoiceField(label=_("Trooper"), coerce=int)
    attack = figure(_("Adds to the die"), 2, most=2999)
    defence = figure(_("Adds to the die"), 3, most=2999)
    hull = figure(_("Hull"), 10, most=60, least=1)
    passive = SwitchField(label=_("Rolls no die: a gun or an empty vehicle"))
    rear = SwitchField(label=_("From behind"))
    TARGET_FIELDS: Sequence[str] = ("target", "kind", "defence", "hull", "pilot", "passive")
    SITUATION_FIELDS = ("rear",)

    def adapt(self) -> None:
        self.adapt_target("defence", "hull")
        if self.data["kind"] == "trooper":
            self.drop("hull")
        elif self.data["kind"] == "gun" or self.is_on("passive"):
            self.drop("defence")  # with no die, a machine defends with its hull
        if self.theirs and self.theirs.line.entry.kind is not Kind.VEHICLE:
            self.drop("passive")
        if self.is_on("passive"):
            self.drop("pilot")
        if self.ours:
            self.drop("attack")
        unit = figures_of(self.ours.line.entry) if self.ours else None
        if isinstance(unit, Squad) and unit.hand_weapons:
            best_first = sorted(unit.hand_weapons.items(), key=lambda each: -each[1].melee)
            self.offer("fighter", [(n, weapon.name) for n, weapon in best_first])
            self.fields["fighter"].label = _("Weapon")
        elif self.ours and self.ours.line.on_foot:
            self.offer("fighter", [(n, n) for n in self.ours.line.on_foot])
        else:
            self.drop("fighter")

    def clean_attacker(self) -> str:
        if self.ours and self.ours.line.entry.kind is Kind.GUN:
            raise forms.ValidationError(_("A gun does not attack in melee."))
        return str(self.cleaned_data["attacker"])

    def _attack(self) -> int:
        if not self.ours:
            return int(self.cleaned_data["attack"])
        unit = figures_of(self.ours.line.entry)
        if isinstance(unit, Squad):
            return unit.fighters[int(self.cleaned_data["fighter"]) - 1].melee
        return combat.vehicle_melee(unit.hull, unit.melee(self.ours.line.entry.mounted))

    def report(self) -> Report:
        data = self.cleaned_data
        target, rear = self.aim_at(data.get("hull", 0)), data["rear"]
        defence, passive = (
            data.get("defence", target.armors[0]),
            data.get("passive") or target.kind == "gun",
        )
        if target.kind == "squad":
            target = Target("trooper", target.armors[:1])
        elif passive:
            target = Target(target.kind, target.armors)
        elif self.theirs and not isinstance(
            unit := figures_of(self.theirs.line.entry), Squad | Gun
        ):
            weapons = unit.melee(self.theirs.line.entry.mounted)
            defence = combat.vehicle_melee(unit.hull, weapons, from_behind=rear)
        harm = self.resolution.melee(self._attack(), defence, target, rear=rear, passive=passive)
        ends, spread = self.describe(harm, target)
        sums = {
            "attack": (_("the better of 2D6 + %d") if rear else _("D6 + %d")) % self._attack(),
            "defence": defence if passive else _("D6 + %d") % defence,
        }
        return Report(
            headline=str(_("Chance to damage")),
            chance=harm.chance(lambda h: h.damage),
            working=_("Rolling %(attack)s must beat %(defence)s; the difference is the damage.")
            % sums,
            figures=ends,
            spreads=[(spread, harm.seen_as(lambda h: h.damage).table())],
        )
