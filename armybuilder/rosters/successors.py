"""Which card now stands for each that an army holds."""

from collections.abc import Container, Mapping
from dataclasses import replace
from uuid import UUID

from armybuilder.formats.bundled import wording
from armybuilder.formats.standing import versions_among
from rules.statlist import Statlist

Moves = Mapping[tuple[str, str], str]  # new refs, by edition and old ref


class Successors:
    def __init__(
        self, current: Mapping[int, Statlist], moves: Moves, passed_over: Container[UUID | None]
    ) -> None:
        self.moves, self.passed_over = moves, passed_over
        self.keys = {card.ref: key for key, card in current.items()}
        self.cards = {card.ref: card for card in current.values()}
        self.versions = versions_among(current.values(), passed_over)

    def of(self, old: Statlist) -> list[Statlist]:
        """None if it still stands, or nothing does. Several are versions to choose among."""
        new = self.cards.get(self.moves.get((old.edition, old.ref), old.ref))
        is_kept = new and (new.pack is None or (new.replaces and new.pack not in self.passed_over))
        original = self.cards.get(old.replaces or "")
        if not is_kept and original and original.kind is old.kind:
            new = original
        if new and new.pack is None and (found := self.versions.get((new.edition, new.id))):
            return found
        return [new] if new and _is_newer(new, old) else []


def _is_newer(new: Statlist, old: Statlist) -> bool:
    if new.ref == old.ref:
        return new.revision != old.revision if new.pack else wording(new) != wording(old)
    if new.pack is None or new.replaces:  # it is marked otherwise, whatever its figures
        return True
    return replace(new, id=old.id, pack=old.pack, revision=old.revision) != old  # it was moved
