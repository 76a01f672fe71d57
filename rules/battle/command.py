"""A command as a page posts it: "order:who:value"."""

from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Command:
    order: str
    who: str = ""  # a side, a unit or a trooper; unchecked until it meets a battle
    value: str = ""

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(*text.split(":", 2))

    def __str__(self) -> str:
        return f"{self.order}:{self.who}:{self.value}".rstrip(":")
