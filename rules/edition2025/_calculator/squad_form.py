"""A squad's choices: made once for all, and then for any trooper who differs."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rules.calculator import Design, Designer, Group
from rules.card import Stat
from rules.edition2025._calculator import squad_tables as tables
from rules.edition2025._calculator import squads
from rules.edition2025._calculator.choosing import (
    DICE,
    check_dice,
    choice,
    dice_fields,
    excuse_unread,
)
from rules.edition2025._calculator.sums import shot
from rules.fields import SwitchField
from rules.text import Name

ROWS = 6
CHOICES = ("race", "type", "kit", "weapon", "melee", "ability")
OFTENEST_FIRST = ("weapon", "melee", "ability", "kit", "type", "race")  # to differ by
TROOPERS = [str(number) for number in range(1, ROWS + 1)]  # each is the suffix of his fields


class SquadDesigner(Designer):
    def make_fields(self) -> dict[str, forms.Field]:
        sizes = [(size, size) for size in TROOPERS]
        fields = {"size": choice(_("Troopers in the squad"), sizes, str(ROWS))}
        melee = {k: x for k, x in tables.MELEE_WEAPONS.items() if k != tables.HEAVY_GUN}
        lists = [
            ("race", _("Race"), _options(tables.RACES), "human"),
            ("type", _("Squad type"), _options(tables.TYPES), "line"),
            ("kit", _("Armor kit"), _options(tables.KITS), "light-cuirass"),
            ("weapon", _("Weapon"), _firearms(), "rifle"),
            ("melee", _("Melee weapon"), _options(melee), "unarmed"),
            ("ability", _("Ability"), _options(tables.ABILITIES), "none"),
        ]
        for suffix in ("", *TROOPERS):
            for name, label, options, initial in lists:
                hint = _("not with a heavy weapon") if name == "melee" else ""
                if suffix:
                    options, initial = [("", _("as the squad")), *options], ""
                fields[name + suffix] = choice(label, options, initial, hint)
            fields |= dice_fields(suffix)
            fields[f"heavy{suffix}"] = SwitchField(label=_("Heavy weapon"))
        return fields

    def groups(self) -> list[Group]:
        def by_dice(suffix: str) -> list[str]:
            return [name + suffix for name in ("range", "power", "heavy")]

        everyone = Group(
            key="squad",
            title=_("The whole squad"),
            hint=_(
                "A choice ends with its points, for each trooper. The cost is a tenth of their sum."
            ),
            fields=("size", *CHOICES),
            by_dice=by_dice(""),
        )
        troopers = (
            Group(
                key=f"trooper{suffix}",
                title=_("Trooper %d") % int(suffix),
                fields=[name + suffix for name in OFTENEST_FIRST],
                by_dice=by_dice(suffix),
                folded=True,
            )
            for suffix in TROOPERS
        )
        return [everyone, *troopers]

    def clean(self) -> None:
        why = _("The formula prices one to three D6, D12 or D20, with up to +3.")
        for suffix in ("", *TROOPERS):
            check_dice(self, suffix, tables.covers, why)
            name = f"heavy{suffix}"
            if not (self.cleaned_data[name] or self.data[name] in ("", "0")):
                self.add_error(name, _("The address says neither yes nor no here."))
        groups = self.groups()
        excuse_unread(self, groups)
        for absent in groups[1 + int(self.cleaned_data.get("size", ROWS)) :]:
            for name in (*absent.fields, *absent.by_dice):
                self.errors.pop(name, None)

    def design(self) -> Design:
        present = TROOPERS[: int(self.cleaned_data["size"])]
        recruits = {suffix: self._recruit(suffix) for suffix in present}
        return Design(
            figures=squads.squad(list(recruits.values())),
            quote=squads.quote(list(recruits.values())),
            outlines={f"trooper{n}": self._outline(recruit) for n, recruit in recruits.items()},
        )

    def _recruit(self, suffix: str) -> squads.Recruit:
        data = self.cleaned_data
        chosen = {name: data[name + suffix] or data[name] for name in CHOICES}
        chosen["weapon"] = self._firearm(suffix if data[f"weapon{suffix}"] else "")
        return squads.Recruit(**chosen)

    def _firearm(self, suffix: str) -> tables.Firearm:
        data = self.cleaned_data
        if data[f"weapon{suffix}"] != DICE:
            return tables.FIREARMS[data[f"weapon{suffix}"]]
        reach, power = data[f"range{suffix}"], data[f"power{suffix}"]
        name = Name(shot(reach, power), shot(reach, power))
        return tables.by_dice(name, reach, power, heavy=data[f"heavy{suffix}"])

    def _outline(self, recruit: squads.Recruit) -> Stat:
        pairs = zip(CHOICES, recruit.options, self._recruit("").options, strict=True)
        own = [
            str(his.name) if his.points or name in ("kit", "melee") else _without(name)
            for name, his, usual in pairs
            if his != usual and not (name == "melee" and recruit.weapon.heavy)
        ]
        return Stat(", ".join(own) or _("as the squad"), str(recruit.points))


def _without(name: str) -> str:
    return _("no ranged weapon") if name == "weapon" else _("no ability")


def _options(table: Mapping[str, tables.Option]) -> list[Any]:
    return [(key, _label(option)) for key, option in table.items()]


def _label(option: tables.Option) -> str:
    if isinstance(option, tables.Firearm) and option.range and option.power:
        return f"{option.name}, {shot(option.range, option.power)} · {option.points}"
    return f"{option.name} · {option.points}"


def _firearms() -> list[Any]:
    singles = {key: x for key, x in tables.FIREARMS.items() if key not in tables.PAIRS}
    return [
        *_options({key: x for key, x in singles.items() if not x.heavy}),
        (_("Heavy weapons"), _options({key: x for key, x in singles.items() if x.heavy})),
        (_("One in each hand"), _options(tables.PAIRS)),
        (DICE, _("another, by its dice…")),
    ]
