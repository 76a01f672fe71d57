"""Which member each entrant of a tournament is. Where that is not plain, it does not say."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from armybuilder.leagues.models import Member, Stage
from armybuilder.leagues.roll import Roll
from armybuilder.tournaments.models import Entrant
from rules.text import fold

ALIKE = 75  # of 100
MOST_CANDIDATES = 3
_LATIN = str.maketrans(
    dict(zip("абвгдезийклмнопрстуфхцыэ", "abvgdeziiklmnoprstufhcye", strict=True))
    | {"ж": "zh", "ч": "ch", "ш": "sh", "щ": "sch", "ю": "yu", "я": "ya", "ь": "", "ъ": ""}
)


class Guess(NamedTuple):
    """With neither a member nor candidates, the entrant is new to the league."""

    entrant: Entrant
    member: Member | None = None
    candidates: Sequence[Member] = ()


def unmatched(stage: Stage, roll: Roll) -> list[Guess]:
    entrants = list(stage.tournament.present)
    stored = dict(stage.matches.values_list("entrant", "member"))
    matched = {x.pk: stored[x.pk] for x in entrants if stored.get(x.pk) in roll.rows}
    taken = {roll.head[pk].pk for pk in matched.values()}
    waiting = [each for each in entrants if each.pk not in matched]
    sure = {}
    for entrant in waiting:
        if (member := _plainly(entrant, roll)) and roll.head[member.pk].pk not in taken:
            sure[entrant.pk] = member
            taken.add(roll.head[member.pk].pk)
    free = [(x, _sound(x.name)) for x in roll.rows.values() if roll.head[x.pk].pk not in taken]
    return [
        Guess(x, sure[x.pk]) if x.pk in sure else Guess(x, None, _candidates(x, roll, free))
        for x in waiting
    ]


def paired(stage: Stage) -> set[int]:
    """The entrants who have had a game or a bye."""
    return {pk for pair in stage.tournament.games.values_list("one", "other") for pk in pair if pk}


def _plainly(entrant: Entrant, roll: Roll) -> Member | None:
    """By name or by holder, if the two do not disagree."""
    named, held = roll.named(entrant.name), roll.held_by(entrant.player_id)
    if named is None:
        return held[0] if len(held) == 1 else None
    holders = roll.holders(named.pk)
    agrees = entrant.player_id in (None, *holders) or not (held or holders)
    return named if agrees else None


def _candidates(entrant: Entrant, roll: Roll, free: Iterable[tuple[Member, str]]) -> list[Member]:
    sound = _sound(entrant.name)
    scored = [(score, x) for x, other in free if (score := _likeness(sound, other)) >= ALIKE]
    alike = [x for _score, x in sorted(scored, key=lambda pair: -pair[0])]
    found = filter(None, (roll.named(entrant.name), *roll.held_by(entrant.player_id), *alike))
    return list(dict.fromkeys(roll.head[each.pk] for each in found))[:MOST_CANDIDATES]


def _sound(name: str) -> str:
    """“Волк” and “Volk” are alike."""
    return fold(name).translate(_LATIN)


def _likeness(one: str, other: str) -> float:
    """One may be the other with a surname or a number added."""
    shorter, longer = sorted((one, other), key=len)
    begins = len(shorter) >= 3 and longer.startswith(shorter)
    return max(fuzz.token_set_ratio(one, other), ALIKE if begins else 0)
