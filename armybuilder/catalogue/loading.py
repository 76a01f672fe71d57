"""Loads the bundled cards into the database. Running it again changes nothing."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from django.core.exceptions import ImproperlyConfigured
from django.db import transaction

from armybuilder.catalogue.models import BUNDLED, Faction, Pack, Statlist
from armybuilder.catalogue.site_cards import as_judged, relabel
from armybuilder.catalogue.stamp import fixtures_stamp
from armybuilder.catalogue.statlists import digest_of, make_current, store, value_of
from armybuilder.formats.bundled import (
    FIRST_SITE_REVISION,
    Bundle,
    Key,
    same_card,
    shipped,
    wording,
)
from rules import statlist as values
from rules.provenance import Trust


@transaction.atomic
def load_bundled(source: Bundle | None = None) -> None:
    source = source or shipped()
    pack, _ = Pack.objects.update_or_create(pk=BUNDLED, defaults={"stamp": fixtures_stamp()})
    factions = {slug: _faction_row(pack, faction) for slug, faction in source.factions.items()}
    stored: dict[Key, dict[int, Statlist]] = defaultdict(dict)
    for row in Statlist.objects.filter(unit__pack=pack).select_related("unit"):
        stored[row.edition, row.unit.slug][row.revision] = row
    new, standing = [], set()
    for key, revisions in source.revisions.items():
        for card in revisions:
            faction = factions[card.faction.id] if card.faction else None
            card = replace(card, faction=faction.value if faction else None)
            if card.revision in stored[key]:
                _mend(stored[key][card.revision], card)
            else:
                new.append((card, faction))
        if _takes_over(revisions, stored[key]):
            standing.add(key)
    newest = {(row.edition, row.unit.slug): row for row in store(new)}
    make_current(newest[key] for key in standing)
    for key in standing:
        _keep_judgement(stored[key].values(), newest[key])


def _keep_judgement(earlier: Iterable[Statlist], row: Statlist) -> None:
    """A curator's word on these very figures stays, if it is the surer."""
    judged = next((each for each in earlier if each.current and each.judged), None)
    if judged and wording(value_of(judged)) == wording(card := value_of(row)):
        surest_first = [*Trust, None]
        if surest_first.index(Trust(judged.judged)) < surest_first.index(card.trust):
            row.judged = judged.judged
            relabel(row, as_judged(card, row.judged))


def _takes_over(revisions: list[values.Statlist], stored: dict[int, Statlist]) -> bool:
    """Whether the release's newest revision stands. If the site has gone its own way, it waits."""
    if revisions[-1].revision in stored:
        return False
    last = max((number for number in stored if number < FIRST_SITE_REVISION), default=0)
    current = next((row for row in stored.values() if row.current), None)
    if current is None:
        return not last  # or else a curator has retired it
    passed = [wording(card) for card in revisions if card.revision >= last]
    return current.revision == last or wording(value_of(current)) in passed


def _faction_row(pack: Pack, faction: values.Faction) -> Faction:
    fields = Faction.fields_of(faction)
    return pack.factions.update_or_create(slug=faction.id, defaults=fields)[0]


def _mend(row: Statlist, card: values.Statlist) -> None:
    """Aliases, provenance and the spelling of a name may be mended in place, and nothing else."""
    card = as_judged(card, row.judged)
    if row.digest == digest_of(card):
        return
    if not same_card(value_of(row), card):
        raise ImproperlyConfigured(
            f"Revision {card.revision} of {card.id} has changed in fixtures/. "
            "Keep it as it was and add the correction as a new revision."
        )
    relabel(row, card)
