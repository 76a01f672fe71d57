"""Deprecated: it has moved."""

from rules._deprecation import former_names

__getattr__ = former_names(__name__, "rules.card")
