"""Which member each entrant of a tournament is. Where that is not plain, it does not say."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from armybuilder.leagues.models import Match, Member, Stage
from armybuilder.leagues.roll import Roll
from armybuilder.tournaments.competition.nicknames import spelling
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


def standing(matches: QuerySet[Match], roll: Roll) -> dict[int, int]:
    """Members' keys, by entrant. One who has been renamed may be a stand-in, and is in doubt."""
    rows = matches.filter(entrant__removed_at=None).values_list(
        "entrant", "entrant__name", "name", "member"
    )
    return {
        entrant: member
        for entrant, now, then, member in rows
        if member in roll.rows
        and (spelling(now) == spelling(then) or roll.named(now) in roll.family(member))
    }


def unmatched(stage: Stage, roll: Roll) -> list[Guess]:
    entrants, matched = list(stage.tournament.present), standing(stage.matches.all(), roll)
    former = {pk: roll.rows.get(x) for pk, x in stage.matches.values_list("entrant", "member")}
    taken = {roll.head[pk].pk for pk in matched.values()}
    waiting = [each for each in entrants if each.pk not in matched]
    sure = {}
    for entrant in waiting:
        member = None if former.get(entrant.pk) else _plainly(entrant, roll)
        if member and roll.head[member.pk].pk not in taken:
            sure[entrant.pk] = member
            taken.add(roll.head[member.pk].pk)
    free = [(x, _sound(x.name)) for x in roll.rows.values() if roll.head[x.pk].pk not in taken]
    return [
        Guess(x, sure[x.pk])
        if x.pk in sure
        else Guess(x, None, _candidates(x, roll, former.get(x.pk), free))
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


def _candidates(
    entrant: Entrant, roll: Roll, former: Member | None, free: Iterable[tuple[Member, str]]
) -> list[Member]:
    sound = _sound(entrant.name)
    scored = [(score, x) for x, other in free if (score := _likeness(sound, other)) >= ALIKE]
    alike = [x for _score, x in sorted(scored, key=lambda pair: -pair[0])]
    found = filter(
        None, (roll.named(entrant.name), former, *roll.held_by(entrant.player_id), *alike)
    )
    return list(dict.fromkeys(roll.head[each.pk] for each in found))[:MOST_CANDIDATES]


def _sound(name: str) -> str:
    """“Волк” and “Volk” are alike."""
    return fold(name).translate(_LATIN)


def _likeness(one: str, other: str) -> float:
    """One may be the other with a surname or a number added."""
    from rapidfuzz import fuzz

    shorter, longer = sorted((one, other), key=len)
    begins = len(shorter) >= 3 and longer.startswith(shorter)
    return max(fuzz.token_set_ratio(one, other), ALIKE if begins else 0)
