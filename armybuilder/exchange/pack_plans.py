"""What an import does to one pack. Storing makes current just what these list."""

from dataclasses import dataclass, field
from hashlib import sha256
from uuid import UUID

from django.utils.translation import gettext as _

from armybuilder.catalogue.models import Pack
from armybuilder.formats.bundled import bundle
from armybuilder.formats.results import CardSet
from armybuilder.formats.standing import versions_of_bundled
from rules.cells import Switch
from rules.layout import COLORS
from rules.printing.differences import Difference, differences
from rules.statlist import Faction, Statlist
from rules.text import DASH, Name

ADD, REPLACE, NEW = "add", "replace", "new"


@dataclass(frozen=True)
class CardChange:
    old: Statlist
    new: Statlist

    @property
    def differences(self) -> list[Difference]:
        found = differences(self.old, self.new)
        if self.old.replaces != self.new.replaces:
            found.append(Difference(_("Replaces"), _replaced(self.old), _replaced(self.new)))
        return found


def _replaced(card: Statlist) -> str:
    original = bundle().current(card.edition, card.replaces) if card.replaces else None
    return str(original.name) if original else card.replaces or DASH


@dataclass(frozen=True)
class Followers:
    """One pack's cards of a faction that changes."""

    pack: str
    is_shared: bool
    cards: list[Name]


@dataclass
class FactionChange:
    old: Faction | None
    new: Faction
    cards: list[Statlist] = field(default_factory=list)  # the player's others, which follow it
    packs: list[Followers] = field(default_factory=list)  # those cards, by pack

    @property
    def differences(self) -> list[Difference]:
        before, after = _facts(self.old or self.new), _facts(self.new)
        return [Difference(x, before[x], after[x]) for x in after if before[x] != after[x]]


def _facts(faction: Faction) -> dict[str, str]:
    allies = (str(bundle().factions.get(ally, ally)) for ally in faction.allies)
    return {
        _("Name"): " / ".join(dict.fromkeys([faction.name.ru, faction.name.en])),
        _("Colour"): str(COLORS[faction.color]),
        _("For hire"): Switch().write(faction.for_hire) or _("no"),
        _("Allies"): ", ".join(allies) or DASH,
    }


@dataclass
class PackPlan:
    """Its cards and factions bear the ids that they will have here."""

    pack: CardSet | None  # as in the file; None if only an army's cards or a faction call for it
    home: UUID
    name: str  # afterwards
    target: Pack | None = None  # the player's own pack that it goes into, unless it makes one
    itself: Pack | None = None  # the one that the file's id or name stands for
    followed: Pack | None = None  # a friend's, which is used as it stands
    is_a_friends: bool = False  # but the player gets a copy
    how: str = ""  # ADD, REPLACE or NEW, if the player may choose
    is_as_asked: bool = True  # not if the pack that they chose has gone
    unaimed: str = ""  # ADD or REPLACE, until the player says which pack
    spares_namesake: bool = False  # it is new by default, since adding would overwrite
    added: list[Statlist] = field(default_factory=list)
    changed: list[CardChange] = field(default_factory=list)
    unchanged: list[Statlist] = field(default_factory=list)
    removed: dict[int, Statlist] = field(default_factory=dict)
    earlier: list[Statlist] = field(default_factory=list)  # the file's older revisions of those
    factions: list[FactionChange] = field(default_factory=list)
    # Other packs' factions as the file has them, and as they stay.
    kept_factions: dict[Faction, Faction] = field(default_factory=dict)

    @property
    def is_renamed(self) -> bool:
        return bool(self.target and self.target.name != self.name)

    @property
    def replacing(self) -> list[str]:
        """The bundled cards that it will newly replace for the player."""
        if self.pack is None or self.pack.came_with_army:
            return []
        begun = (x.new for x in self.changed if x.new.replaces != x.old.replaces)
        return [_replaced(x[0]) for x in versions_of_bundled([*self.added, *begun]).values()]

    @property
    def overwrites(self) -> bool:
        return bool(self.changed) or any(change.old for change in self.factions)

    @property
    def has_effect(self) -> bool:
        return not self.followed and bool(self.pack or self.added or self.factions)

    @property
    def choice(self) -> str:
        if self.unaimed:
            return f"{self.unaimed}:"
        return f"{self.how}:{self.target.pk}" if self.target else self.how

    @property
    def fingerprint(self) -> str:
        """Of all that its preview shows."""
        is_shared = bool(self.target and (self.target.share_token or self.target.edit_token))
        where = (self.choice, self.name, str(self.target), is_shared, bool(self.followed))
        what = (self.added, self.changed, list(self.removed), self.factions)
        return sha256(repr((where, what)).encode()).hexdigest()[:16]
