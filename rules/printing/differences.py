"""What changed between two revisions of a card, in the card's own words."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.printing.cards import catalogue_card
from rules.statlist import Statlist
from rules.text import DASH

_SHORT = 5  # characters of a figure


@dataclass(frozen=True)
class Difference:
    label: str
    old: str
    new: str


def differences(old: Statlist, new: Statlist) -> list[Difference]:
    before, after = _facts(old), _facts(new)
    return [
        Difference(label, before.get(label, DASH), after.get(label, DASH))
        for label in before | after
        if before.get(label) != after.get(label)
    ]


def in_brief(old: Statlist, new: Statlist) -> str:
    """One line: “Army rank 2 → 3, Hull, Arsenal”."""
    parts = []
    for each in differences(old, new):
        topic = re.sub(r" [0-9]+$|:.*", "", each.label)
        is_plain = topic == each.label and max(len(each.old), len(each.new)) <= _SHORT
        parts.append(f"{topic} {each.old} → {each.new}" if is_plain else topic)
    return ", ".join(dict.fromkeys(parts))


def _facts(statlist: Statlist) -> dict[str, str]:
    card = catalogue_card(statlist)
    face = card.face
    facts = {
        _("Name"): " / ".join(dict.fromkeys([statlist.name.ru, statlist.name.en])),
        _("Faction"): card.faction,
        _("Kind"): face.heading,
        _("Cost"): card.cost,
    }
    if statlist.is_price_only:
        return facts  # the rest of its face is a blank to fill in
    facts |= {_("Ammo"): str(face.ammo), **{stat.label: stat.value for stat in face.stats}}
    for row in face.rows:
        for column, cell in zip(face.columns, row.cells, strict=True):
            facts[_("Trooper") + f" {row.number}: {column.value}"] = cell
    for box in face.boxes:
        words = [box.name, *(f"{stat.label} {stat.value}" for stat in box.figures), box.note]
        words += [_("Ammo") + f" {box.ammo}"] if box.ammo else []
        facts[_("Arsenal") + f" {box.number}"] = ", ".join(filter(None, words))
    for fit in statlist.fits:
        facts[_("Fit") + f": {fit.name}"] = ", ".join(map(str, fit.items))
    if face.gauge:
        facts[face.gauge.label] = str(max(max(band.marks) for band in face.gauge.bands))
    if face.gauge and face.gauge.has_speeds:
        facts[_("Speed bands")] = ", ".join(
            f"{_ends(band.marks)}: {pgettext('speed', 'Sp')} {band.speed}"
            for band in face.gauge.bands[:-1]
        )
    return facts | ({_("Note"): card.remark} if card.remark else {})


def _ends(marks: tuple[int, ...]) -> str:
    return DASH.join(map(str, dict.fromkeys([marks[0], marks[-1]])))
