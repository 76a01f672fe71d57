"""Which cards stand, where packs have their own versions of bundled ones."""

from collections.abc import Container, Iterable, Mapping
from uuid import UUID

from armybuilder.formats.bundled import bundle
from rules.statlist import Statlist

Versions = Mapping[tuple[str, str], list[Statlist]]  # by the bundled card's edition and id


def versions_among(cards: Iterable[Statlist], passed_over: Container[UUID | None] = ()) -> Versions:
    """One whose bundled card is not among them, or is of another kind, replaces nothing.

    Nor does one from a pack that is `passed_over`. Of two versions, neither goes before the other.
    """
    cards = list(cards)
    kinds = {(card.edition, card.id): card.kind for card in cards if card.pack is None}
    found: dict[tuple[str, str], list[Statlist]] = {}
    for card in cards:
        key = (card.edition, card.replaces or "")
        if card.pack and card.pack not in passed_over and kinds.get(key) is card.kind:
            found.setdefault(key, []).append(card)
    return found


def versions_of_bundled(
    own: Iterable[Statlist], passed_over: Container[UUID | None] = ()
) -> Versions:
    """The same, for packs' cards that come without the bundled ones."""
    versions = [card for card in own if card.replaces]
    originals = (bundle().current(card.edition, card.replaces or "") for card in versions)
    return versions_among([*filter(None, originals), *versions], passed_over)


def is_replaced(card: Statlist, versions: Versions) -> bool:
    return card.pack is None and (card.edition, card.id) in versions
