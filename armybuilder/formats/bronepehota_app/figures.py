"""The app's squads and machines as our figures."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from armybuilder.formats.bronepehota_app.losses import Loss, Losses
from armybuilder.formats.bronepehota_app.shapes import (
    MachineDoc,
    SoldierDoc,
    SpecialDoc,
    SquadDoc,
    WeaponDoc,
)
from armybuilder.formats.bronepehota_app.sources import STAR_SYSTEM
from armybuilder.formats.card_json import read_figures
from rules import limits
from rules.statlist import Figures, Kind
from rules.text import DASH

_NOTHING = ("", "-", "–", "—", "0")
_MELEE = "ББ"
_JUMP = re.compile(r"jump_boost_([0-9]{1,6})")

Fields = dict[str, Any]


def convert(unit: SquadDoc | MachineDoc, edition: str, losses: Losses) -> Figures:
    losses.add(Loss.PICTURES, when=unit.image)
    losses.add(Loss.DESCRIPTIONS, when=unit.description)
    losses.add(Loss.BUFFS, when=unit.buffs)
    if isinstance(unit, MachineDoc):
        return _machine(unit, edition, losses)
    troopers = [_trooper(soldier, unit.name, losses) for soldier in unit.soldiers]
    return read_figures(edition, Kind.SQUAD, {"cost": unit.cost, "troopers": troopers})


def _fields(doc: object, *names: str) -> Fields:
    return {name: getattr(doc, name) for name in names}


def _trooper(soldier: SoldierDoc, unit: str, losses: Losses) -> Fields:
    losses.add(Loss.PICTURES, when=soldier.image)
    rolls, leftover = _rolls(soldier, unit, losses)
    fields = _fields(soldier, "rank", "speed", "melee", "armor") | rolls
    props = {"Г": _("Grenade"), "БЫ": _("Medic")}
    texts = []
    for mark in [*soldier.props, *(soldier.modifiers or ())]:
        if mark == "mechanic":
            fields["repair"] = True
        elif jump := _JUMP.fullmatch(mark):
            fields["jump"] = jump[1]
        else:
            texts.append(props.get(mark, mark))
    return fields | {"ability": _remark([*texts, leftover], unit, losses)}


def _rolls(weapon: SoldierDoc | WeaponDoc, unit: str, losses: Losses) -> tuple[Fields, str]:
    """A whole weapon's range and power, or the text that stands for half of one."""
    reach, power = ("" if roll in _NOTHING else roll for roll in (weapon.range, weapon.power))
    if reach.upper() in ("", _MELEE) and not power:
        return {}, ""
    if reach and power and reach.upper() != _MELEE:
        return {"range": reach, "power": power}, ""
    losses.add(Loss.HALF_STATED_WEAPON, unit)
    return {}, f"{reach or DASH} / {power or DASH}"


def _remark(texts: Iterable[str], unit: str, losses: Losses) -> str:
    text = ", ".join(dict.fromkeys(filter(None, texts)))
    if len(text) <= limits.NAME:
        return text
    losses.add(Loss.LONG_TEXT, unit)
    return text[: limits.NAME - 1] + "…"


def _machine(machine: MachineDoc, edition: str, losses: Losses) -> Figures:
    arm = _weapon_with_track if edition == STAR_SYSTEM else _weapon_from_pool
    fields = _fields(machine, "cost", "rank", "fire_rate") | {
        "ammo": machine.ammo_max,
        "hull": machine.durability_max,
        "arsenal": [arm(weapon, machine, losses) for weapon in machine.weapons],
    }
    if not any(sector.speed for sector in machine.speed_sectors):
        return read_figures(edition, Kind.GUN, fields)
    fields |= {"speed": _bands(machine, losses), "chassis": "flyer" if machine.flying else None}
    return read_figures(edition, Kind.VEHICLE, fields)


def _bands(machine: MachineDoc, losses: Losses) -> list[Fields]:
    """Fitted to the gauge, which runs from the full hull to 1: at 0 a machine is a wreck."""
    sectors = sorted(machine.speed_sectors, key=lambda sector: -sector.max_durability)
    top, bands = machine.durability_max, []
    for sector in sectors:
        if (bottom := max(sector.min_durability, 1)) <= min(top, sector.max_durability):
            bands.append({"hull_from": top, "hull_to": bottom, "speed": sector.speed})
            top = bottom - 1
    if bands:
        bands[-1]["hull_to"] = 1
    stated = [(s.max_durability, max(s.min_durability, 1)) for s in sectors if s.max_durability]
    losses.add(
        Loss.BANDS, machine.name, when=stated != [(b["hull_from"], b["hull_to"]) for b in bands]
    )
    return bands


def _weapon_from_pool(weapon: WeaponDoc, machine: MachineDoc, losses: Losses) -> Fields:
    losses.add(Loss.WEAPON_AMMO, when=weapon.ammo is not None)
    return _weapon(weapon, machine.name, losses)


def _weapon_with_track(weapon: WeaponDoc, machine: MachineDoc, losses: Losses) -> Fields:
    burst = weapon.rule.count if weapon.rule.type == "burst" else None
    plain = replace(weapon, special="") if burst else weapon
    fields = _weapon(plain, machine.name, losses)
    if "power" not in fields:
        return fields
    losses.add(Loss.POOLED_AMMO, machine.name, when=not weapon.ammo and len(machine.weapons) > 1)
    return fields | {"ammo": weapon.ammo or machine.ammo_max, "burst": burst or 0}


def _weapon(weapon: WeaponDoc, unit: str, losses: Losses) -> Fields:
    losses.add(Loss.DESCRIPTIONS, when=weapon.description)
    fields: Fields
    if weapon.range.upper() == _MELEE and weapon.power.isdecimal():
        fields, leftover = {"melee": weapon.power}, ""
    else:
        fields, leftover = _rolls(weapon, unit, losses)
    effect, special = _special(weapon.rule)
    note = _remark([special, leftover], unit, losses)
    return fields | effect | {"name": _name(weapon.name), "note": _name(note) if note else None}


def _special(special: SpecialDoc) -> tuple[Fields, str]:
    """The figures that a special rule comes to, and the text for the rest of it."""
    if special.type == "aoe" and special.radius is not None and special.damage:
        return {"blast": {"radius": special.radius, "power": special.damage}}, ""
    if special.type == "repair" and special.amount:
        reach = "" if special.range in _NOTHING else _("Range") + f" {special.range}"
        return {"repairs": special.amount}, reach
    titles = {"aoe": _("Blast"), "repair": _("Repair"), "burst": _("Burst")}
    title = titles.get(special.type, special.type)
    details = [special.count, special.radius, special.amount, special.damage, special.range]
    words = [title, *details, "/".join(special.directions), special.text]
    return {}, " ".join(str(word) for word in words if word)


def _name(text: str) -> dict[str, str]:
    return {"ru": text, "en": text}
