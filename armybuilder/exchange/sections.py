"""Lists in Download everything that other apps look after. Each registers its own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from armybuilder.players.models import Player
from armybuilder.players.quotas import Quota
from rules.cells import Label


@dataclass(frozen=True, kw_only=True)
class Section:
    title: Label
    write: Callable[[Player], list[dict[str, Any]]]
    read: Callable[[Any], Any]  # one item, checked; it may raise `Unreadable`
    is_known: Callable[[Player, Any], bool]
    store: Callable[[Player, Any, Mapping[UUID, UUID]], Any]  # with packs' homes; gives its key
    remove: Callable[[Player, list[Any]], list[str] | None]  # by those keys; names any it kept
    quota: Quota | None = None


SECTIONS: dict[str, Section] = {}


def read_item(section: str, item: Any) -> Any:
    return SECTIONS[section].read(item)
