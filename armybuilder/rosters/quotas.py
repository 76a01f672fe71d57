"""How many armies and frozen links a player keeps, and how long an army's notes are."""

from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

from armybuilder.players.quotas import Full, Quota, grouped
from armybuilder.rosters.models import Edit, Entry
from armybuilder.site import sizes
from rules import limits
from rules.cells import Label

_SHORTEN = _("Nothing was added. Shorten the notes first.")
ARMIES = Quota(
    title=_("Armies"),
    most=limits.ARMIES,
    refusal=_("A player can keep at most %s armies. Delete some in My armies first."),
    kept=lambda player: player.rosters.filter(deleted_at=None),
    deleted=lambda player: player.rosters.exclude(deleted_at=None).order_by("-deleted_at"),
    size=sizes.of_related(Entry.objects.all(), "roster", "note", "nickname", "crew")
    + sizes.of_related(Edit.objects.all(), "roster", "label", "undo"),
)
FROZEN = Quota(
    title=_("Frozen lists"),
    most=limits.FROZEN,
    refusal=_("A player can keep at most %s frozen links. Revoke some first."),
    kept=lambda player: player.frozen.filter(revoked=False),
    deleted=lambda player: player.frozen.filter(revoked=True).order_by("-pk"),
    size=sizes.of_row("document", "problems"),
)


def check_notes(notes: Iterable[str], way_on: Label = _SHORTEN) -> None:
    """All those of one army, as it would be."""
    if (length := sum(map(len, notes))) > limits.ARMY_NOTES:
        message = _("An army's notes hold at most %(most)s characters; these come to %(length)s.")
        figures = {"most": grouped(limits.ARMY_NOTES), "length": grouped(length)}
        raise Full(f"{message % figures} {way_on}")
