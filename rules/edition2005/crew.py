"""Every machine has one seat, for a trooper of at least its army rank."""

from rules.rulebook.crew import berths, hands

__all__ = ["berths", "hands"]
