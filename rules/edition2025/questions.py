"""The Star System odds pages."""

from dataclasses import replace
from fractions import Fraction

from django import forms
from django.utils.translation import gettext_lazy as _

from rules import limits
from rules.edition2025 import combat, odds
from rules.questions import figure
from rules.rulebook import questions as shared
from rules.rulebook.odds import Harm, Shot, Target
from rules.statlist import Kind


class _AtAHero(shared.Attack):
    lives = forms.IntegerField(
        label=_("Lives left"),
        required=False,
        min_value=1,
        max_value=limits.LIVES,
        widget=forms.NumberInput({"placeholder": _("all")}),
    )

    def adapt_target(self, *typed: str) -> None:
        super().adapt_target(*typed)
        if card := self.theirs and self.theirs.line.entry.statlist:
            self.drop(*["lives"] * (card.lives == 1))
        elif self.data["kind"] == "trooper":
            self.fields["lives"].widget.attrs["placeholder"] = 1
        else:
            self.drop("lives")

    def clean_lives(self) -> int | None:
        lives: int | None = self.cleaned_data["lives"]
        card = self.theirs and self.theirs.line.entry.statlist
        if card and lives and lives > card.lives:
            raise forms.ValidationError(_("Too large: the limit is %s.") % card.lives)
        return lives

    def aim_at(self, typed_armor: int) -> Target:
        target = super().aim_at(typed_armor)
        return replace(target, lives=self.cleaned_data.get("lives") or target.lives)


class ShotForm(_AtAHero, shared.ShotForm):
    resolution = odds.RESOLUTION
    rank = figure(_("Thrower's rank"), 2)
    armor = figure(_("Armor faced"), 3)
    hull = forms.IntegerField(
        label=_("Hull left"),
        required=False,
        min_value=1,
        max_value=limits.GAUGE,
        widget=forms.NumberInput({"placeholder": _("full")}),
    )
    cover = forms.TypedChoiceField(
        label=_("Cover"), choices=combat.COVER_NAMES, coerce=int, initial=0
    )
    TARGET_FIELDS = ("target", "kind", "armor", "hull", "lives", "pilot")

    def adapt(self) -> None:
        super().adapt()
        if self.ours or not self.is_on("grenade"):
            self.drop("rank")
        kind = self.theirs.line.entry.kind if self.theirs else self.data["kind"]
        if kind in (Kind.SQUAD, "trooper"):
            self.drop("hull")

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and data.get("hull"):
            most = max(self.aim_at(data.get("armor", 0)).zones)
            if data["hull"] > most:
                self.add_error("hull", _("Too large: the limit is %s.") % most)

    def aim_at(self, typed_armor: int) -> Target:
        """A typed machine has one zone, with that armor at its top."""
        target = super().aim_at(typed_armor)
        if target.kind in ("trooper", "squad"):
            return target
        hull = self.cleaned_data.get("hull") or target.strength
        return replace(target, armors=(hull,), zones=target.zones or (typed_armor,))

    def _rank(self) -> int:
        """Of a squad, the best trooper throws."""
        if not self.ours:
            return int(self.cleaned_data["rank"])
        line = self.ours.line
        return max(
            candidate.rank
            for candidate in line.candidates
            if candidate.trooper in line.entry.fielded
        )

    def grenade_shot(self) -> Shot:
        return replace(super().grenade_shot(), throws=self._rank())

    def thrower_risk(self) -> Fraction:
        data = self.cleaned_data
        return odds.thrower_risk(data["thrower"], self._rank(), data["distance"])

    def first_armor(self, target: Target) -> int:
        return odds.armor_faced(target, Harm())


class MeleeForm(_AtAHero, shared.MeleeForm):
    resolution = odds.RESOLUTION
    TARGET_FIELDS = ("target", "kind", "defence", "hull", "lives", "pilot", "passive")
