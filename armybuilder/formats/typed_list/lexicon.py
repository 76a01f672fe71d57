"""Compiles `lexicon.toml`."""

import re
import tomllib
from pathlib import Path
from string import Template

from armybuilder.formats.typed_list import notation
from rules.editions import EDITIONS

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
NUMERALS = {word: n for n, words in enumerate(_DATA["numerals"], 1) for word in words.split()}
NICKNAMES = {
    name.replace("ё", "[её]").replace(" ", "[ _-]?"): key
    for key, edition in EDITIONS.items()
    for name in (key, *edition.nicknames)
}
_PARTS = {"numerals": "|".join(NUMERALS), "editions": "|".join(NICKNAMES), "link": notation.LINK}
_PARTS |= {"own_unit": notation.OWN_UNIT, "details": notation.DETAILS}


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(Template(text.replace("\n", "")).safe_substitute(_PARTS), re.I)


for _name, _text in _DATA["parts"].items():
    _PARTS[_name] = pattern(_text).pattern
for _name, _text in _DATA["words"].items():
    _any = "|".join(_text.split()).replace("е", "[её]").replace("*", "$letter{0,3}")
    _PARTS[_name] = pattern(f"(?:{_any})$end").pattern
_WORDS = {kind: f"${kind}" for kind in _DATA["words"] if kind != "common"}
EVERYDAY = pattern("|".join([*_WORDS.values(), "$numerals"]))
PHRASE, TOKEN = (
    pattern("|".join(f"(?P<{kind}>{text})" for kind, text in kinds.items()))
    for kinds in (_DATA["phrases"], _DATA["between"] | _WORDS | {"word": "$letter+"})
)
