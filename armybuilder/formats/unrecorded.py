"""Cards that clubs field and nobody has recorded."""

from armybuilder.formats.bundled import bundle
from rules.edition import Edition
from rules.text import Name, fold


def unrecorded_like(edition: Edition, query: str) -> list[Name]:
    """The edition's own list, less those that the bundled pack has gained since."""
    if not (names := edition.unrecorded_like(query)):
        return []
    cards = bundle().cards(edition.key)
    known = {fold(text) for card in cards for text in (card.name.ru, card.name.en, *card.aliases)}
    return [name for name in names if not name.folded & known]
