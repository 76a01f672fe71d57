"""Apps that let a player use a pack without its link. Each registers itself."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from armybuilder.catalogue.models import Pack
from armybuilder.players.models import Player


@dataclass(frozen=True, kw_only=True)
class Lender:
    packs_lent: Callable[[int], QuerySet[Any]]  # their ids, for a player's
    is_offered: Callable[[Pack], bool]  # to whoever may come, now or later
    give_back: Callable[[Player, Pack], None]


LENDERS: list[Lender] = []
