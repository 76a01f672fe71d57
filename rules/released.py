"""Names that a release let programs import, and that have changed since.

Nothing in this project uses them. They are put back here, so that the modules themselves show one
name for each thing. When you rename or move something in `rules`, add a line.
"""

import sys
from collections.abc import Callable, Mapping
from functools import wraps
from importlib import import_module
from operator import attrgetter
from types import ModuleType
from typing import Any

MODULES = {
    "printing.card": "card",
    "battle.board": "battle.state",
    "edition2005.play.crews": "rulebook.play.crews",
    "edition2005.play.pieces": "rulebook.play.pieces",
    "edition2005.play.turns": "rulebook.play.turns",
}

# The old place: today's.
NAMES = {
    "battle.board:Board": "battle.state:BattleState",
    "battle.board:SIDES": "battle.ids:SIDES",
    "battle.common:about": "battle.common:only_for",
    "battle.play:Play": "battle.play:BattleRules",
    "battle.table:Pause": "battle.table:NeedsInput",
    "comparison:Table": "comparison:ThreatTable",
    "crew:Berths": "crew:CrewNeed",
    "crew:Hand": "crew:CrewCandidate",
    "edition2002.crew:berths": "edition2002.crew:crew_need",
    "edition2002.crew:hands": "edition2002.crew:candidates",
    "edition2005.crew:berths": "rulebook.crew:crew_need",
    "edition2005.crew:hands": "rulebook.crew:candidates",
    "edition2005.play.turns:advise_against_melee": "rulebook.play.turns:object_if_in_melee",
    "edition2005.play.harm:mend": "rulebook.play.hulls:mend",
    "edition2005.play.harm:set_dead": "rulebook.play.hulls:set_dead",
    "edition2005.play.harm:set_hull": "rulebook.play.hulls:set_hull",
    "edition2005.play.shooting:forecast": "rulebook.play.attacks:forecast",
    "edition2005.play.status:standing": "rulebook.play.status:standing",
    "edition2005.play.status:worth": "rulebook.play.status:worth",
    "lines:Post": "lines:CrewSeat",
}

# A class's fields and methods, old: new. Its constructor takes the old ones too.
MEMBERS = {
    "battle.state:BattleState": {"hand": "candidate"},
    "battle.table:Table": {"advise": "object_if"},
    "crew:Seat": {"hand": "occupant"},
    "edition:Edition": {"hands": "candidates", "berths": "crew_need"},
    "lines:CrewSeat": {"hand": "occupant"},
    "lines:Line": {"hands": "candidates", "berths": "crew_need", "posts": "seats"},
}

KEYWORDS = {"crew:assign": {"hands": "candidates", "berths": "crew_need"}}


def install() -> None:
    for old, new in MODULES.items():
        sys.modules[f"rules.{old}"] = import_module(f"rules.{new}")
        _put(":".join(old.rsplit(".", 1)), sys.modules[f"rules.{old}"])
    for old, new in NAMES.items():
        _put(old, _get(new))
    for place, members in MEMBERS.items():
        owner = _get(place)
        owner.__init__ = _taking(members, owner.__init__)
        for old, new in members.items():
            method = vars(owner).get(new)
            setattr(owner, old, method if callable(method) else property(attrgetter(new)))
    for place, keywords in KEYWORDS.items():
        _put(place, _taking(keywords, _get(place)))


def _find(place: str) -> tuple[ModuleType, str]:
    module, name = place.split(":")
    return import_module(f"rules.{module}"), name


def _get(place: str) -> Any:
    return getattr(*_find(place))


def _put(place: str, value: object) -> None:
    setattr(*_find(place), value)


def _taking(renamed: Mapping[str, str], function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def tolerant(*args: Any, **keywords: Any) -> Any:
        for old in renamed.keys() & keywords.keys():
            keywords[renamed[old]] = keywords.pop(old)
        return function(*args, **keywords)

    return tolerant
