"""How much of each kind of thing one player may keep. Each app declares its own kinds."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from django.db.models import Count, Expression, QuerySet, Sum, Value
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from armybuilder.players.models import Player
from armybuilder.site.bulk import delete_in_batches
from armybuilder.site.changes import Refused
from rules import limits
from rules.cells import Label

Rows = Callable[[Player], QuerySet[Any]]
_UNMEASURED = Value(0)


class Full(Refused):
    """A limit on what a player keeps. The message names it, and the way on."""


def grouped(figure: int) -> str:
    return number_format(figure, force_grouping=True)


@dataclass(kw_only=True)
class Quota:
    """Only adding is ever refused: what is stored stays, however it came to be too much."""

    title: Label
    most: int
    refusal: Label  # with a place for `most`
    kept: Rows
    deleted: Rows | None = None  # those that an Undo could bring back, the latest first
    size: Expression = _UNMEASURED  # of one row with all that hangs on it, in bytes

    def admit(self, player: Player, coming: int = 0, *, from_download: bool = False) -> None:
        """In the transaction that has just made one, or that is about to make `coming`.

        A retry makes nothing, so it does not ask. It locks nothing: on PostgreSQL, requests at
        one moment may pass the limit by a few, but a lock on the player would deadlock an import.
        """
        self.check(player, coming, from_download=from_download)
        self._forget_oldest_deleted(player)

    def check(self, player: Player, coming: int = 0, *, from_download: bool = False) -> None:
        """A download has more room, as its player may have been past the limit."""
        count, size = self._measure(player)
        most = self.most * (limits.DOWNLOAD_FACTOR if from_download else 1)
        if count + coming > most and from_download:
            message = _(
                "%(title)s: with this download you would have over %(most)s, which is the limit. "
                "Delete some of yours first, or import it into another account."
            )
            raise Full(message % {"title": self.title, "most": grouped(most)})
        if count + coming > most:
            raise Full(self.refusal % grouped(most))
        self._check_size(size, limits.CEILING_BYTES if from_download else limits.KEPT_BYTES)

    def admit_growth(self, player: Player) -> None:
        """When one that is stored takes in much more. Being at the limit does not stop that."""
        self._check_size(self._measure(player)[1], limits.CEILING_BYTES)
        self._forget_oldest_deleted(player)

    def _measure(self, player: Player) -> tuple[int, int]:
        found = self.kept(player).aggregate(count=Count("pk"), size=Sum(self.size, default=0))
        return found["count"], found["size"]

    def _check_size(self, size: int, most: int) -> None:
        if size > most:
            message = _(
                "%(title)s: yours would take over %(most)d MB, which is the limit. "
                "Delete some that you no longer need."
            )
            raise Full(message % {"title": self.title, "most": most >> 20})

    def _forget_oldest_deleted(self, player: Player) -> None:
        """The deleted get as much room again, so making and deleting in turn stores no more."""
        if self.deleted is None:
            return
        deleted = self.deleted(player)
        sizes = dict(deleted.values_list("pk", self.size))
        surplus = [
            pk
            for place, (pk, total) in enumerate(zip(sizes, accumulate(sizes.values()), strict=True))
            if place >= self.most or total > limits.KEPT_BYTES
        ]
        if surplus:
            delete_in_batches(deleted.filter(pk__in=surplus))
