"""Points are printed on the card, and the choice of weapons is free."""

from rules.rulebook.costs import amount, cost

__all__ = ["amount", "cost"]
