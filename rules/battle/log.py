"""Events, and the state that they add up to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

VERSION = 1
State = dict[str, Any]


@dataclass(frozen=True)
class Event:
    order: str
    changes: Mapping[str, list[Any]]  # key: [before, after], None being absent
    words: Mapping[str, list[str]]  # the working, by language
    dice: list[int] = field(default_factory=list)
    version: int = VERSION
    rolls: Mapping[str, list[Any]] = field(
        default_factory=dict
    )  # [label, faces, dice], by language
    report: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # a summary, by language


def apply(state: State, event: Event) -> State:
    """Runs no rule, so a later fix to one never rewrites an old battle."""
    if event.version > VERSION:
        raise ValueError(f"An event of version {event.version} needs a newer builder")
    merged = state | {key: after for key, (_before, after) in event.changes.items()}
    return {key: value for key, value in merged.items() if value is not None}


def replay(events: Iterable[Event]) -> State:
    state: State = {}
    for event in events:
        state = apply(state, event)
    return state


def changes_between(before: State, after: State) -> dict[str, list[Any]]:
    pairs = {key: [before.get(key), after.get(key)] for key in before | after}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def inverse(event: Event, words: Mapping[str, list[str]]) -> Event:
    """An undo is an event too, so the log only ever grows."""
    return Event("undo", {key: pair[::-1] for key, pair in event.changes.items()}, words)
