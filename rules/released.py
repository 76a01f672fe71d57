"""Deprecated: each module keeps its own former names, and nothing reads these lists of them."""

from rules._deprecation import warn

warn(__name__, "former names work without it")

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
    """There is nothing to install."""
