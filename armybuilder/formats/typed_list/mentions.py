"""Gives each name the numbers and words around it, and notes what is left out."""

import re
from collections import Counter
from itertools import pairwise

from django.utils.translation import gettext as _

from armybuilder.formats.documents import Unreadable
from armybuilder.formats.typed_list.draft import Draft, Mention, Token
from armybuilder.formats.typed_list.exported import take_detail
from armybuilder.formats.typed_list.grammar import spans, those
from armybuilder.formats.typed_list.notation import unquoted
from rules import limits
from rules.text import fold

# A remark does not part a name from its cost: “Спайдер №1 (80)”.
_PIECE = "(?: [said attached name gap total_word] | (?<= name) remark (?= [mid big]))+"
_DOUBTFUL_ROWS = 3  # more numbers than this in order are no coincidence
_MOST_NUMBERS = 5  # on one side of a name
_LONGEST_RUN, _LONGEST_QUOTE = 30, 300  # names, characters


def take_mentions(tokens: list[Token], draft: Draft) -> None:
    for found in spans(tokens, _PIECE):
        piece = tokens[found]
        names = [piece.index(token) for token in those(piece, "name")]
        if len(names) > _LONGEST_RUN:
            raise Unreadable(_("Over %d names run together. Part them with commas.") % _LONGEST_RUN)
        for words in (piece[run] for run in spans(piece, "said+" if names else "[^gap]+")):
            if those(words, "^joining heading section total_word"):
                (draft.notes if those(words, "strange attached") else draft.talk).append(
                    quote(words)
                )
        for at, stop in pairwise([*names, len(piece)]):
            draft.mentions.append(mention := _mention(piece[at]))
            mention.runs_on = stop < len(piece)
            if len(names) == 1 and not those(piece, "gap"):
                mention.typed = quote(those(piece, "^leading talk heading section strange"))
            for token in those(piece[0 if at == names[0] else at : stop], "attached"):
                if not _attach(token, mention, is_before=piece.index(token) < at):
                    draft.notes.append(f"{mention.name} → {token.text}")
    _weigh_margin(draft.mentions)
    _weigh_namesakes(draft.mentions)


def quote(tokens: list[Token]) -> str:
    first, last = tokens[0], tokens[-1]
    closing = re.match(r"\.?[)\]»]+|", last.line[last.end :])
    text = first.line[first.start : last.end].removeprefix("- ") + (closing[0] if closing else "")
    return " ".join(text.split())[:_LONGEST_QUOTE]


def _mention(name: Token) -> Mention:
    mention = name.given if isinstance(name.given, Mention) else Mention()
    mention.name, mention.signs = unquoted(name.text), {name.kind, *name.signs}
    mention.is_own |= name.kind == "own"
    return mention


def _attach(token: Token, mention: Mention, *, is_before: bool) -> bool:
    numbers = mention.before if is_before else mention.after
    if those([token], "number") and len(numbers) < _MOST_NUMBERS:
        numbers.append(token)
    elif token.kind == "men" and token.value >= 1 and not mention.troopers:
        mention.troopers = tuple(range(1, min(int(token.value), limits.PLATES) + 1))
    elif token.kind == "aside":
        mention.asides.append(token.text)
    elif token.kind == "maker" and not mention.maker:
        mention.maker = token.text
    else:
        return token.kind == "detail" and take_detail(token.text[1:-1], mention)
    return True


def _weigh_margin(mentions: list[Mention]) -> None:
    """Numbers that run 1, 2, 3 down the margin may be places, unless an ending shows a count."""
    rows = {x.before[0]: x for x in mentions if x.before and "margin" in x.before[0].signs}
    is_in_order = all(token.value == place for place, token in enumerate(rows, 1))
    is_counted = any("counted" in x.signs and len(x.before) == 1 for x in [*rows.values()][1:])
    is_rising = len(rows) > 2 and all(a.value < b.value for a, b in pairwise(rows))  # one was cut
    for token in rows:
        if not is_in_order:
            token.signs.discard("place")  # a table whose first column is the count
        if (is_in_order or is_rising) and not is_counted:
            token.signs.add("place" if is_in_order and len(rows) > _DOUBTFUL_ROWS else "or_place")


def _weigh_namesakes(mentions: list[Mention]) -> None:
    """“Раптор 1, Раптор 2” may number the models."""
    seen = Counter[str]()
    for mention in mentions:
        seen[name := fold(mention.name)] += 1
        for token in those(mention.after[:1], "small"):
            if token.value == seen[name] > 1 and not token.signs & {"dashed", "cost", "points"}:
                token.signs.add("or_place")
