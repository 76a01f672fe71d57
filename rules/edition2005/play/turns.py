"""Deprecated: it has moved."""

from rules._deprecation import former_names

__getattr__ = former_names(
    __name__,
    "rules.rulebook.play.turns",
    advise_against_melee="rules.rulebook.play.turns.object_if_in_melee",
)
