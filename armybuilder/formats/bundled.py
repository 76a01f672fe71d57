"""The cards that come with the builder, straight from `fixtures/`."""

from collections.abc import Iterable
from functools import cache

from armybuilder import paths
from armybuilder.formats import pack_json
from armybuilder.formats.documents import parse_json
from armybuilder.formats.results import CardSet
from rules.army import Army
from rules.statlist import Faction, Statlist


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
        self.revisions: dict[tuple[str, str], list[Statlist]] = {}
        for pack in packs:
            self.factions |= {faction.id: faction for faction in pack.factions}
            for card in pack.cards:
                self.revisions.setdefault((card.edition, card.id), []).append(card)
        for revisions in self.revisions.values():
            revisions.sort(key=lambda card: card.revision)

    def current(self, edition: str, slug: str) -> Statlist | None:
        revisions = self.revisions.get((edition, slug))
        return revisions[-1] if revisions else None

    def is_superseded(self, card: Statlist) -> bool:
        current = None if card.pack else self.current(card.edition, card.id)
        return current is not None and card.revision < current.revision

    def superseded_in(self, army: Army) -> list[str]:
        """The names of its cards that have since been corrected."""
        cards = (entry.statlist for entry in army.entries if entry.statlist)
        return list(dict.fromkeys(str(card.name) for card in cards if self.is_superseded(card)))

    def cards(self, edition: str) -> list[Statlist]:
        return [found[-1] for (key, _), found in self.revisions.items() if key == edition]

    def match(self, card: Statlist) -> Statlist | None:
        """The bundled revision with these very figures, superseded or not."""
        found = [c for c in self.revisions.get((card.edition, card.id), ()) if same_card(c, card)]
        return max(found, key=lambda c: (c.revision == card.revision, c.revision), default=None)


@cache
def bundle() -> Bundle:
    files = sorted((paths.ASSETS / "fixtures").glob("*.json"))
    return Bundle(pack_json.read(parse_json(file.read_text("utf-8")), {}) for file in files)
