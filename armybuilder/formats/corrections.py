"""Corrected and new cards on their way between players, sites and releases, as a pack file."""

import hashlib
from collections.abc import Container, Iterable
from dataclasses import replace
from itertools import count
from typing import Any

from django.utils.text import slugify
from django.utils.translation import gettext as _

from armybuilder.formats import pack_json
from armybuilder.formats.bundled import Bundle, shipped, wording
from armybuilder.formats.card_json import write_card, write_provenance
from armybuilder.formats.documents import Unreadable
from armybuilder.formats.results import CardSet
from rules import limits
from rules.provenance import Provenance, Record, Trust
from rules.statlist import Source, Statlist
from rules.text import Name, fold


def new_id(card: Statlist, taken: Container[str] = ()) -> str:
    """From its name and faction, so that two sites which add one card file it alike."""
    stem = slugify(card.name.en)[:40].strip("-_") or "card"
    said = (f"{fold(card.name.ru)} {card.faction and card.faction.id} {n}" for n in count())
    ids = (f"{stem}-{hashlib.sha256(each.encode()).hexdigest()[:8]}" for each in said)
    return next(each for each in ids if each not in taken)


def is_another_unit(card: Statlist, old: Statlist) -> bool:
    """A sample is only a shape to type over, so under another name it is no correction."""
    return old.source is Source.SAMPLE and card.name.folded.isdisjoint(old.name.folded)


def sample_with_figures_of(card: Statlist) -> Statlist | None:
    samples = (each for each in shipped().cards(card.edition) if each.source is Source.SAMPLE)
    return next((each for each in samples if each.figures == card.figures), None)


def is_a_sample(card: Statlist) -> bool:
    """Under another name it may be a real card, since a gun has few figures."""
    sample = sample_with_figures_of(card)
    return sample is not None and sample.name == card.name


def namesakes(card: Statlist, among: Bundle) -> list[Statlist]:
    """Those of its own faction first."""
    found = [
        other
        for other in among.cards(card.edition)
        if other.kind is card.kind
        and not card.name.folded.isdisjoint(
            map(fold, (other.name.ru, other.name.en, *other.aliases))
        )
    ]
    return sorted(
        found, key=lambda other: (wording(other) != wording(card), other.faction != card.faction)
    )


def corrected_by(card: Statlist, among: Bundle) -> Statlist | None:
    """The card that a file says this one corrects, even if it is retired."""
    revisions = among.revisions.get((card.edition, card.replaces or card.id))
    old = revisions[-1] if revisions else None
    return old if old and old.kind is card.kind and not is_another_unit(card, old) else None


def made_on(site: Bundle) -> list[Statlist]:
    """What stands there and differs from this release."""
    standing = (site.current(*key) for key in site.revisions)
    return [card for card in standing if card and not shipped().is_current(card)]


def write(name: str, cards: Iterable[Statlist]) -> dict[str, Any]:
    """It has no id, and each card names what it replaces, so it serves as a club's pack too."""
    documents = []
    for card in cards:
        replaces = card.replaces if card.pack else card.id
        documents.append(_document(replace(card, pack=None, revision=1, replaces=replaces)))
    return _pack(name, documents)


def next_revisions(pack: CardSet, release: Bundle) -> list[Statlist]:
    """The file's cards as the release would bundle them, less those that it has."""
    found: dict[tuple[str, str], Statlist] = {}
    for card in sorted(pack.cards, key=lambda card: card.revision):
        if card.is_price_only:
            raise Unreadable(_("“%s” has only a price.") % card.name)
        if card.faction and card.faction.id not in release.factions:
            raise Unreadable(_("The faction of “%s” is not a bundled one.") % card.name)
        old = corrected_by(card, release) or _only_namesake(card, release)
        taken = {slug for edition, slug in release.revisions if edition == card.edition}
        is_filed = card.source is not Source.CUSTOM and card.id not in taken  # by a site
        slug = old.id if old else card.id if is_filed else new_id(card, taken)
        trust = card.trust or Trust.SINGLE
        found[card.edition, slug] = replace(
            card,
            id=slug,
            pack=None,
            replaces=None,
            revision=old.revision + 1 if old else 1,
            aliases=aliases_after(old, card.name) if old else card.aliases,
            source=Source.VERIFIED if trust is Trust.CHECKED else Source.UNVERIFIED,
            provenance=Provenance(
                trust=trust,
                records=(Record.PLAYERS,),
                probable_names=old.probable_names if old else (),
            ),
        )
    return [card for card in found.values() if not release.is_current(card)]


def _only_namesake(card: Statlist, release: Bundle) -> Statlist | None:
    found = [other for other in namesakes(card, release) if other.faction == card.faction]
    if len(found) > 1:
        message = _("“%(name)s” could correct any of: %(ids)s. Give it a “replaces”.")
        raise Unreadable(message % {"name": card.name, "ids": ", ".join(x.id for x in found)})
    return found[0] if found else None


def aliases_after(old: Statlist, name: Name) -> tuple[str, ...]:
    """Lists typed with a former name still find it, unless that was a sample's invented one."""
    if old.source is Source.SAMPLE and name.folded.isdisjoint(old.name.folded):
        return ()
    former = (text for text in (old.name.ru, old.name.en) if text not in (name.ru, name.en))
    return tuple(dict.fromkeys([*old.aliases, *former]))[-limits.ROWS :]


def as_fixture(earlier: Iterable[dict[str, Any]], cards: Iterable[Statlist]) -> dict[str, Any]:
    """A faction is named by its id, so that the file which defines it may still change it."""
    new = (_document(card) | {"faction": card.faction and card.faction.id} for card in cards)
    return _pack("Corrections from players' own cards", [*earlier, *new])


def _document(card: Statlist) -> dict[str, Any]:
    provenance = write_provenance(card)
    return write_card(card) | ({"provenance": provenance} if provenance else {})


def _pack(name: str, cards: list[dict[str, Any]]) -> dict[str, Any]:
    return {"format": pack_json.FORMAT, "version": pack_json.VERSION, "name": name, "cards": cards}
