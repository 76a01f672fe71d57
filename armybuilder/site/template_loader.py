"""Templates are indented for people. Phones need not download that."""

import re

from django.template import Origin
from django.template.loaders import filesystem

_INDENT = re.compile(r"\n\s+")
_LONE_TAG = re.compile(r"^(\{% (?:end)?(?:if|elif|else|for|empty|with)\b[^%]*%\})\n", re.MULTILINE)


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        return _LONE_TAG.sub(r"\1", _INDENT.sub("\n", super().get_contents(origin)))
