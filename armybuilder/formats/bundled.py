"""The cards that a site offers to all: those in `fixtures/`, as its curators have left them."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from functools import cache
from pathlib import Path

from armybuilder import paths
from armybuilder.formats import pack_json
from armybuilder.formats.documents import parse_json
from armybuilder.formats.results import CardSet
from rules.army import Army
from rules.statlist import Faction, Statlist

Key = tuple[str, str]  # a card's edition and id
# A site numbers its own revisions from here, so that no release can bring the same number.
FIRST_SITE_REVISION = 1001


def wording(card: Statlist) -> Hashable:
    """All that is printed on it, to the letter."""
    return card.name, card.figures, card.faction.id if card.faction else None


def same_card(one: Statlist, other: Statlist) -> bool:
    """Whether two cards read alike, whatever they are filed under."""
    factions = [card.faction.id if card.faction else None for card in (one, other)]
    # A name may be given a Russian spelling, or be respelled with the former one as an alias.
    is_named_alike = any(
        this.name.ru in (this.name.en, that.name.ru, *that.aliases)
        and this.name.en in (that.name.en, *that.aliases)
        for this, that in ((one, other), (other, one))
    )
    return is_named_alike and (one.figures, factions[0]) == (other.figures, factions[1])


class Bundle:
    def __init__(self, packs: Iterable[CardSet]) -> None:
        self.factions: dict[str, Faction] = {}
        self.revisions: dict[Key, list[Statlist]] = {}  # the one that stands is last
        self.retired: frozenset[Key] = frozenset()
        for pack in packs:
            self.factions |= {faction.id: faction for faction in pack.factions}
            for card in pack.cards:
                self.revisions.setdefault((card.edition, card.id), []).append(card)
        for revisions in self.revisions.values():
            revisions.sort(key=lambda card: card.revision)

    def curated(self, revisions: Mapping[Key, list[Statlist]], retired: Iterable[Key]) -> "Bundle":
        """With a site's own record of some cards."""
        site = copy(self)
        site.revisions, site.retired = {**self.revisions, **revisions}, frozenset(retired)
        return site

    def current(self, edition: str, slug: str) -> Statlist | None:
        revisions = self.revisions.get((edition, slug))
        return revisions[-1] if revisions and (edition, slug) not in self.retired else None

    def revision(self, edition: str, slug: str, number: int) -> Statlist | None:
        revisions = self.revisions.get((edition, slug), ())
        return next((card for card in revisions if card.revision == number), None)

    def is_current(self, card: Statlist) -> bool:
        """A site's revision and a release's may read the same."""
        current = None if card.pack else self.current(card.edition, card.id)
        return current is not None and wording(card) == wording(current)

    def is_superseded(self, card: Statlist) -> bool:
        is_offered = not card.pack and self.current(card.edition, card.id) is not None
        return is_offered and not self.is_current(card)

    def superseded_in(self, army: Army) -> list[str]:
        """The names of its cards that have since been corrected."""
        cards = (entry.statlist for entry in army.entries if entry.statlist)
        return list(dict.fromkeys(str(card.name) for card in cards if self.is_superseded(card)))

    def cards(self, edition: str) -> list[Statlist]:
        offered = (key for key in self.revisions if key[0] == edition and key not in self.retired)
        return [self.revisions[key][-1] for key in offered]

    def match(self, card: Statlist) -> Statlist | None:
        """The bundled revision with these very figures, superseded or not."""
        found = [c for c in self.revisions.get((card.edition, card.id), ()) if same_card(c, card)]
        return max(reversed(found), key=lambda c: c.revision == card.revision, default=None)


def read_folder(folder: Path) -> Bundle:
    """A file may name the factions of those before it."""
    packs, factions = [], dict[str, Faction]()
    for file in sorted(folder.glob("*.json")):
        packs.append(pack_json.read(parse_json(file.read_text("utf-8")), factions))
        factions |= {faction.id: faction for faction in packs[-1].factions}
    return Bundle(packs)


@cache
def shipped() -> Bundle:
    """As this release has them."""
    return read_folder(paths.ASSETS / "fixtures")


_source: ContextVar[Callable[[], Bundle]] = ContextVar("bundle", default=shipped)


def bundle() -> Bundle:
    """During a request, the site's. A command that opens no database gets the release's."""
    return _source.get()()


@contextmanager
def bundle_from(source: Callable[[], Bundle]) -> Iterator[None]:
    token = _source.set(source)
    try:
        yield
    finally:
        _source.reset(token)
