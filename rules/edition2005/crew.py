"""Every machine has one seat, for a trooper of at least its army rank."""

from typing import TYPE_CHECKING

from rules._deprecation import former_names
from rules.rulebook.crew import candidates as candidates
from rules.rulebook.crew import crew_need as crew_need

if not TYPE_CHECKING:
    __getattr__ = former_names(
        __name__, berths="rules.rulebook.crew.crew_need", hands="rules.rulebook.crew.candidates"
    )
