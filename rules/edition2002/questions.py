"""The 2002 odds pages."""

from decimal import Decimal
from fractions import Fraction
from functools import partial
from operator import itemgetter

from django import forms
from django.utils.translation import gettext_lazy as _

from rules import limits
from rules.edition2002 import combat, matchups, odds
from rules.edition2002.combat import Fight
from rules.edition2002.odds import Side
from rules.edition2002.statlists import Trooper, Vehicle, figures_of
from rules.fields import DistanceField, SwitchField
from rules.layout import COLUMNS
from rules.questions import Chosen, Question, Report, figure
from rules.statlist import Kind

FACINGS = {facing: COLUMNS[facing] for facing in combat.FACINGS}
RIDING = {
    "attack": (Fight.IN_THE_OPEN, Fight.IN_COVER, Fight.VEHICLES),
    "defence": (Fight.ON_VEHICLE, Fight.VEHICLES),
}


def _rides(chosen: Chosen | None) -> bool:
    return bool(chosen and chosen.line.entry.kind is Kind.VEHICLE)


class Question2002(Question):
    facing = forms.ChoiceField(label=_("Facing"), choices=FACINGS, initial="front")

    def clean(self) -> None:
        for name, chosen in (("attacker", self.ours), ("target", self.theirs)):
            if chosen and chosen.line.entry.kind is Kind.GUN:
                self.add_error(name, _("Guns fight only with plastic shells, which have no odds."))


class ShotForm(Question2002):
    shooter = forms.TypedChoiceField(label=_("Trooper"), coerce=int)
    firepower = figure(_("Firepower"), 2)
    range = figure(_("Range"), 6)
    armor = figure(_("Armor"), 2)
    distance = DistanceField(initial=1)
    TARGET_FIELDS = ("target", "armor", "facing")
    SITUATION_FIELDS = ("distance",)

    def adapt(self) -> None:
        troopers = matchups.troopers_of(self.ours.line) if self.ours else {}
        self.armed = {number: trooper for number, trooper in troopers.items() if trooper.armed}
        if self.armed:
            self.offer("shooter", [(number, number) for number in self.armed])
        self.drop(
            *(["firepower", "range"] if self.ours else []), *([] if self.armed else ["shooter"])
        )
        self.drop(*(["armor"] if self.theirs else []), *([] if _rides(self.theirs) else ["facing"]))

    def clean_attacker(self) -> str:
        if self.ours and not self.armed:
            raise forms.ValidationError(_("Only armed troopers shoot with dice."))
        return str(self.cleaned_data["attacker"])

    def _armor(self) -> int:
        if not self.theirs:
            return int(self.cleaned_data["armor"])
        if isinstance(vehicle := figures_of(self.theirs.line.entry), Vehicle):
            return int(getattr(vehicle.armor, self.cleaned_data["facing"]))
        return next(iter(matchups.troopers_of(self.theirs.line).values())).armor

    def report(self) -> Report:
        data, armor = self.cleaned_data, self._armor()
        if shooter := self.armed.get(data.get("shooter", 0)):
            data = {**data, "firepower": shooter.firepower, "range": shooter.range}

        def chance_at(distance: Decimal) -> Fraction:
            return odds.shot(data["firepower"], armor).chance() * combat.in_range(
                data["range"], distance
            )

        chance = chance_at(data["distance"])
        figures = [(str(_("At least one of two shots")), 1 - (1 - chance) ** 2)]
        if not _rides(self.theirs):
            figures += [
                (str(_("He makes a save")), odds.save(armor).chance()),
                (
                    str(_("He lives, if a shell leaves him leaning")),
                    odds.save(armor, combat.LEANING_SAVE).chance(),
                ),
            ]
        sums = {"firepower": data["firepower"], "armor": armor, "range": data["range"]}
        return Report(
            headline=str(_("Chance to damage")),
            chance=chance,
            working=_("Within range %(range)d, D12 + %(firepower)d must beat D12 + %(armor)d.")
            % sums,
            figures=figures,
            spreads=[(str(_("Damage")), [(0, 1 - chance), (1, chance)])],
            curve=[
                (steps, chance_at(Decimal(steps)))
                for steps in range(1, max(12, data["range"] + 2) + 1)
            ],
        )


class MeleeForm(Question2002):
    """Each side has the same fields, under `attack` and `defence`."""

    attack = figure(_("Score"), 12, most=9999, least=-99)
    attack_firepower = figure(_("Firepower, in all"), 0, most=9999)
    attack_count = figure(_("Troopers"), 6, most=limits.GAUGE, least=1)
    attack_contact = figure(_("Of them in contact"), 3, most=limits.GAUGE, least=1)
    attack_armor = figure(_("Armor of a trooper or pilot"), 1)
    attack_melee = figure(_("Pilot's melee"), 1)
    attack_damage = figure(_("Damage so far"), 0, most=limits.GAUGE)
    defence = figure(_("Score"), 12, most=9999, least=-99)
    defence_firepower = figure(_("Firepower, in all"), 0, most=9999)
    defence_count = figure(_("Troopers"), 6, most=limits.GAUGE, least=1)
    defence_contact = figure(_("Of them in contact"), 3, most=limits.GAUGE, least=1)
    defence_armor = figure(_("Armor of a trooper or pilot"), 1)
    defence_melee = figure(_("Pilot's melee"), 1)
    defence_damage = figure(_("Damage so far"), 0, most=limits.GAUGE)
    kind = forms.TypedChoiceField(label=_("Who fights whom"), coerce=Fight, initial=Fight.INFANTRY)
    plates = figure(_("Plates"), 4, most=limits.PLATES, least=1)
    early = SwitchField(label=combat.EARLY_PRINTING)
    PARTS = ("", "_firepower", "_count", "_contact", "_armor", "_melee", "_damage")
    TARGET_FIELDS = ("target", *(f"defence{part}" for part in PARTS), "facing", "plates")
    SITUATION_FIELDS = ("kind", "early")

    def _sides(self) -> dict[str, Chosen | None]:
        return {"attack": self.ours, "defence": self.theirs}

    def adapt(self) -> None:
        sides = self._sides().items()
        kinds = [k for k in Fight if all(not c or _rides(c) == (k in RIDING[s]) for s, c in sides)]
        self.offer("kind", [(kind.value, kind.label) for kind in kinds])
        kind = Fight(self.data["kind"])
        for side, chosen in sides:
            rides = kind in RIDING[side]
            kept = {"_contact"} if not rides else set[str]()
            if not chosen:
                kept |= {"", "_armor"} if rides else {"", "_armor", "_count"}
            elif rides:
                kept |= {"_damage"} if chosen.pilot else {"_damage", "_armor", "_melee"}
            if self.is_on("early") and (not chosen or (rides and not chosen.pilot)):
                kept.add("_firepower")
            if kind is Fight.IN_THE_OPEN or (kind is Fight.IN_COVER and side == "defence"):
                kept -= {"", "_firepower", "_contact"}
            self.drop(*(side + part for part in self.PARTS if part not in kept))
        self.drop(
            *([] if _rides(self.theirs) else ["facing"]),
            *([] if kind is Fight.IN_COVER else ["plates"]),
        )

    def _side(self, side: str) -> Side:
        data, chosen = self.cleaned_data, self._sides()[side]
        score, firepower, count, contact, armor, melee, damage = (
            data.get(side + p, 0) for p in self.PARTS
        )
        found = None
        if chosen:
            armor, melee, firepower = chosen.pilot or (armor, melee, firepower)
            pilot = Trooper(speed=0, armor=armor, melee=melee, firepower=firepower)
            facing = data.get("facing", "front") if side == "defence" else "front"
            found = matchups.side_of(
                chosen.line, pilot, facing=facing, damage=damage, early=data["early"]
            )
        if found is None:
            strength = limits.GAUGE if data["kind"] in RIDING[side] else None
            found = Side(score + firepower, (armor,) * (count or 1), strength=strength)
        score = data.get("plates", found.score) if side == "defence" else found.score
        return Side(score, found.armors, contact, found.strength)

    def report(self) -> Report:
        kind, sides = self.cleaned_data["kind"], [self._side(side) for side in self._sides()]
        fates = odds.fight(kind, *sides)
        figures, spreads = [], []
        words = [
            (_("The attacker's losses"), _("Kills the attacker's pilot")),
            (_("The defender's losses"), _("Kills the defender's pilot")),
        ]
        for index in (1, 0):
            side, fate = sides[index], fates.seen_as(itemgetter(index))
            if (losses := fate.then(partial(odds.losses, side))).chance():
                spreads.append((str(words[index][0]), losses.table()))
            if risk := fate.then(partial(odds.pilot_dies, side)).chance():
                figures.append((str(words[index][1]), risk))
        if kind is Fight.IN_THE_OPEN:
            chance = odds.losses(sides[1], combat.fates(kind, 1, 1)[1]).chance()
            working = _(
                "A vehicle against infantry in the open: no roll-off, and every trooper saves."
            )
            return Report(str(_("Chance to kill someone")), chance, str(working), figures, spreads)
        scores = {"attack": sides[0].score, "defence": sides[1].score}
        return Report(
            headline=str(_("Chance that the attacker wins")),
            chance=odds.roll_off(sides[0].score - sides[1].score).chance(lambda margin: margin > 0),
            working=_("D12 + %(attack)d against D12 + %(defence)d, with ties rolled again.")
            % scores,
            figures=figures,
            spreads=spreads,
        )
