"""What changed between two revisions of a card, in the card's own words."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.printing.cards import catalogue_card
from rules.statlist import Statlist
from rules.text import DASH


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
        facts[face.gauge.label] = ", ".join(
            f"{band.marks[0]}–{band.marks[-1]}" + (f" ({band.speed})" if band.speed else "")
            for band in face.gauge.bands[:-1]
        )
    return facts
