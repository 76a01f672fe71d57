"""Every machine has one seat, for a trooper of at least its army rank."""

from rules.rulebook.crew import candidates, crew_need

__all__ = ["candidates", "crew_need"]
