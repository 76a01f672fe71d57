"""What an edition with a price formula supplies. It prices new cards, and reprices none."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from django import forms

from rules.card import Stat
from rules.cells import Label
from rules.statlist import Figures, Kind


class Uncovered(ValueError):
    """The formula does not apply. The message tells a player why."""


@dataclass(frozen=True)
class Step:
    label: str
    working: str
    points: str


@dataclass(frozen=True)
class Quote:
    price: int
    steps: Sequence[Step]
    caveats: Sequence[str] = ()  # never to be folded away from the price


@dataclass(frozen=True, kw_only=True)
class Group:
    """Fields that stand together."""

    key: str
    fields: Sequence[str]
    by_dice: Sequence[str] = ()  # more of them, read only while its field weapon… is "dice"
    title: str = ""
    hint: str = ""
    folded: bool = False


@dataclass(frozen=True, kw_only=True)
class Design:
    figures: Figures
    quote: Quote
    outlines: Mapping[str, Stat] = field(default_factory=dict)  # what each folded group came to


class Designer(forms.Form):
    """The choices behind one kind of card. A field that is left out takes its initial value."""

    def __init__(self, query: Mapping[str, str]) -> None:
        fields = self.make_fields()
        super().__init__({name: query.get(name, x.initial or "") for name, x in fields.items()})
        self.fields = fields

    def make_fields(self) -> dict[str, forms.Field]:
        """For each form anew, as its options are worded in the reader's language."""
        raise NotImplementedError

    def groups(self) -> Sequence[Group]:
        raise NotImplementedError

    def design(self) -> Design:
        """Of a valid form."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Calculator:
    designers: Mapping[Kind, type[Designer]]
    quote: Callable[[Figures], Quote]  # from a card's figures alone; may raise `Uncovered`
    notes: Sequence[Label] = ()  # where the formula comes from, and where it stops
