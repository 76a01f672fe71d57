"""The terminal's language, and its words for what is said before Django has started."""

import locale
import os
from gettext import translation

from armybuilder import paths


def language() -> str:
    variables = (os.environ.get(name) for name in ("LC_ALL", "LANGUAGE", "LC_MESSAGES", "LANG"))
    name = next(filter(None, variables), None) or locale.getlocale()[0] or ""  # as on Windows
    return "ru" if name.lower().startswith("ru") else "en"


def gettext(message: str) -> str:
    catalogue = translation("django", paths.PACKAGE / "locale", [language()], fallback=True)
    return catalogue.gettext(message)
