"""The 2005 odds pages."""

from decimal import Decimal
from fractions import Fraction

from django import forms
from django.utils.translation import gettext_lazy as _

from armybuilder.battles.odds.questions import Question, Report, figure
from armybuilder.site.fields import DiceField, DistanceField, SwitchField
from rules.chances import Spread
from rules.edition2005 import combat, matchups, odds
from rules.edition2005.odds import Harm, Shot, Target
from rules.edition2005.statlists import Blast, Gun, Squad, figures_of
from rules.statlist import Kind
from rules.text import percent

COVERS = list(
    zip(
        combat.COVERS,
        [_("None, +0"), _("Partly hidden, +1"), _("Over half hidden, +3")],
        strict=True,
    )
)
TARGETS = [
    ("trooper", _("Trooper")),
    ("vehicle", _("Vehicle")),
    ("flyer", _("Flyer")),
    ("gun", _("Gun")),
]
CURVE_STEPS = 24


class Question2005(Question):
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
        return figures, str(_("Troopers killed") if target.kind == "squad" else _("Damage"))


class ShotForm(Question2005):
    weapon = forms.TypedChoiceField(label=_("Fires"), coerce=int, initial=0)
    range = DiceField(label=_("Range"), initial=_("D6+2"))
    power = DiceField(label=_("Power"), initial=_("2D6"))
    shots = figure(_("Shots"), 1, most=24, least=1)
    blast = DiceField(label=_("Blast power"), required=False)
    aimed = SwitchField(label=_("Aims"))
    grenade = SwitchField(label=_("Throws a grenade"))
    thrower = figure(_("Thrower's armor"), 2)
    armor = figure(_("Armor or hull"), 3)
    distance = DistanceField(initial=5)
    cover = forms.TypedChoiceField(label=_("Cover"), choices=COVERS, coerce=int, initial=0)
    bystander = figure(_("Armor of a trooper in the blast"), 2)
    TARGET_FIELDS = ("target", "kind", "armor", "pilot")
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
        arsenal = line.entry.statlist.arsenal if line.entry.statlist else ()
        names = {n: arsenal[n - 1].name if arsenal else str(_("Trooper")) + f" {n}" for n in shots}
        self.offer("weapon", [(0, _("The whole volley")), *names.items()])
        blasts = any(shot.blast for shot in shots.values())
        self.drop("range", "power", "shots", "blast", *([] if blasts else ["bystander"]))

    def volley(self, target: Target, distance: Decimal) -> list[Shot]:
        data = self.cleaned_data
        aimed = data.get("aimed", False)
        if data.get("grenade"):
            return [Shot(None, combat.GRENADE)]
        if not self.ours:
            blast = data["blast"] and Blast(radius=1, power=data["blast"])
            return [Shot(data["range"], data["power"], aimed, blast)] * int(data["shots"])
        if data["weapon"]:
            return [matchups.shots_of(self.ours.line, aimed=aimed)[data["weapon"]]]
        return matchups.volley_of(self.ours.line, target, distance, data["cover"], aimed=aimed)

    def report(self) -> Report:
        data = self.cleaned_data
        target, distance, cover = self.aim_at(data.get("armor", 0)), data["distance"], data["cover"]
        shots = self.volley(target, distance)
        harm = odds.volley(shots, target, distance, cover)
        ends, spread = self.describe(harm, target)
        figures = [(str(_("Hits")), odds.any_hit(shots, distance)), *ends]
        if data.get("grenade"):
            figures.append((str(_("Kills the thrower")), odds.thrower_risk(data["thrower"])))
        if any(shot.blast for shot in shots):
            risk = odds.bystander_risk(shots, distance, data["bystander"])
            figures.append((str(_("Kills a trooper in the blast")), risk))

        def chance_at(steps: int) -> Fraction:
            # Until the first damage the armor is whole, so a lone trooper of that armor will do.
            stand_in = Target("trooper", target.armors[:1])
            there = self.volley(target, Decimal(steps))
            return odds.volley(there, stand_in, Decimal(steps), cover).chance(lambda h: h.damage)

        return Report(
            headline=str(_("Chance to damage")),
            chance=harm.chance(lambda h: h.damage),
            working=_working(shots, target.armors[0], distance, cover),
            figures=figures,
            spreads=[(spread, harm.seen_as(lambda h: h.damage).table())],
            curve=[(steps, chance_at(steps)) for steps in range(1, CURVE_STEPS + 1)],
        )


def _working(shots: list[Shot], armor: int, distance: Decimal, cover: int) -> str:
    if not shots:
        return str(_("It has nothing to shoot with."))
    if len(shots) > 1:
        listed = ", ".join(f"{s.range.as_range()} / {s.power.as_power()}" for s in shots if s.range)
        return _("In turn: %s. Each shot faces the armor that the last one left.") % listed
    [shot] = shots
    return _("Hits: %(hit)s. Then some die of %(power)s beats %(armor)d: %(hurt)s.") % {
        "hit": percent(odds.any_hit(shots, distance)),
        "power": shot.power.as_power(),
        "armor": armor + cover,
        "hurt": percent(odds.damage(shot.power, armor, cover).chance()),
    }


class MeleeForm(Question2005):
    fighter = forms.TypedChoiceField(label=_("Trooper"), coerce=int)
    attack = figure(_("Adds to the die"), 2, most=2999)
    defence = figure(_("Adds to the die"), 3, most=2999)
    hull = figure(_("Hull"), 10, most=60, least=1)
    passive = SwitchField(label=_("Rolls no die: a gun or an empty vehicle"))
    rear = SwitchField(label=_("From behind"))
    TARGET_FIELDS = ("target", "kind", "defence", "hull", "pilot", "passive")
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
        if self.ours and self.ours.line.on_foot:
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
            return unit.troopers[int(self.cleaned_data["fighter"]) - 1].melee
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
        harm = odds.melee(self._attack(), defence, target, rear=rear, passive=passive)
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
