"""The units that an odds page offers, and how one is named in an address.

"werewolf" is a catalogue card. An army's unit also carries its revision, its troopers or weapons,
and its pilot's armor, melee and firepower: "werewolf~1~5.6.7~3.4.0". A gunner's number
starts with 0. So a link needs no access to the army.
"""

import re
from dataclasses import replace

from django.http import HttpRequest

from armybuilder.catalogue import browsing
from armybuilder.catalogue.access import visible_packs
from armybuilder.catalogue.models import BUNDLED, Statlist
from armybuilder.catalogue.statlists import value_of
from armybuilder.rosters.access import own_rosters
from armybuilder.rosters.reading import armies_of
from rules.army import Entry
from rules.editions import EDITIONS
from rules.evaluation import Evaluation, evaluate
from rules.lines import Duty, lone_line
from rules.questions import Chosen
from rules.statlist import Kind

RECENT_ARMIES = 5
_KEY = re.compile(r"([\w/-]+)~([0-9]{1,6})~([0-9.]{0,100})~((?:[0-9]{1,2}\.){2}[0-9]{1,2})?")


class Units:
    def __init__(self, request: HttpRequest, edition: str) -> None:
        self.edition, self.packs = EDITIONS[edition], visible_packs(request)
        listings = browsing.listings(browsing.current_statlists(edition, self.packs))
        standing = browsing.standing(listings, browsing.set_aside(self.packs))
        listings = [listing for listing in listings if not listing.card.is_price_only]
        self.cards = {listing.card.ref: listing.line for listing in listings}
        recent = list(own_rosters(request).touched().filter(edition=edition)[:RECENT_ARMIES])
        self.groups = [(army.title, _options(evaluate(army))) for army in armies_of(recent)]
        self.groups += [
            (kind.plural, [(x.card.ref, x.label) for x in sorted(group, key=lambda x: x.name)])
            for kind, group in browsing.by_kind(x for x in standing if not x.card.is_price_only)
        ]

    def find(self, key: str) -> Chosen | None:
        if key in self.cards:
            return Chosen(self.cards[key])
        if not (found := _KEY.fullmatch(key)):
            return None
        pack, _, slug = found[1].rpartition("/")
        packs = [p for p in self.packs if str(p.pk) == (pack or str(BUNDLED))]
        rows = Statlist.objects.filter(
            unit__pack__in=packs, unit__slug=slug, edition=self.edition.key
        )
        if not (row := rows.filter(revision=int(found[2])).first()):
            return None
        if (card := value_of(row)).is_price_only:
            return None
        numbers = {each.lstrip("0") for each in found[3].split(".")}
        gunners = [int(each) for each in found[3].split(".") if each.startswith("0")]
        chosen = tuple(
            n for n in range(1, (card.size or len(card.arsenal)) + 1) if str(n) in numbers
        )
        if card.kind is Kind.SQUAD:
            entry = Entry(id=key, statlist=card, troopers=chosen or None)
        else:
            entry = Entry(id=key, statlist=card, equipment=chosen)
        pilot = tuple(map(int, found[4].split("."))) if found[4] else ()
        duties = dict.fromkeys(gunners, Duty("", "", pilots=False))
        return Chosen(replace(lone_line(self.edition, entry), duties=duties), pilot)


def _options(result: Evaluation) -> list[tuple[str, str]]:
    options: dict[str, str] = {}
    for line in result.lines:
        if (card := line.entry.statlist) and not card.is_price_only:
            rows = line.on_foot or line.entry.mounted
            numbers = ".".join(f"0{n}" if n in line.duties else str(n) for n in rows)
            candidate = line.seats[0].occupant if card.kind is Kind.VEHICLE else None
            pilot = (
                f"{candidate.armor}.{candidate.melee}.{candidate.firepower}"
                if candidate and candidate.recorded
                else ""
            )
            options.setdefault(f"{card.ref}~{card.revision}~{numbers}~{pilot}", line.title)
    return list(options.items())[:40]
