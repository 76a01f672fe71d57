"""What an order runs against.

An order reads top to bottom like the rule it plays. When it needs something from the players, an
answer or real dice or leave to break a rule, it stops with `NeedsInput`. It is then run again
from the top with their answers and the dice so far, and nothing counts until it reaches its end.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar

from django.utils.translation import gettext as _

from rules._deprecation import FormerAttribute, former_names
from rules.battle._report import Report
from rules.battle._throws import Roller, Throw, read_dice
from rules.battle.ids import PieceId, SideId
from rules.battle.log import State
from rules.battle.state import BattleState, FieldedArmy

OWN_DICE = "own_dice"  # an option: players roll even what the app would not ask about
_TAPPED = 8  # more dice than this are typed in one field
Options = Sequence[tuple[str, str]]
Choice = TypeVar("Choice", bound=str)
Figure = TypeVar("Figure")
Piece = TypeVar("Piece", bound=PieceId)


@dataclass(frozen=True)
class Ask:
    name: str
    label: str
    widget: str  # one, chips, many, number, text, switch, dice
    value: Any
    options: Options = ()
    error: str = ""
    folded: bool = False  # seldom wanted
    offered: Sequence[str] | None = None  # a default that follows the other answers
    roller: str = ""  # whose dice they are


@dataclass
class NeedsInput(Exception):
    stage: str
    asks: list[Ask]
    objections: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    forecasts: list[tuple[str, Fraction]] = field(default_factory=list)
    rolls: bool = False  # going on takes dice
    dice: list[int] = field(default_factory=list)
    answers: Mapping[str, Sequence[str]] = field(default_factory=dict)  # that led here
    settled: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by earlier sheets
    last_step: str = ""  # the stage that was answered last, or "die"
    report: Mapping[str, Any] = field(default_factory=dict)  # of what has happened so far


class Impossible(Exception):
    """An order with nothing to act on. Unlike a broken rule, it cannot be overruled."""


class Table(BattleState):
    def __init__(
        self,
        armies: Mapping[SideId, FieldedArmy],
        state: State,
        answers: Mapping[str, Sequence[str]],
        die: Callable[[int], int],
    ) -> None:
        super().__init__(armies, state)
        self.answers, self.die = answers, die
        self.before = BattleState(armies, state)
        self.report = Report()
        self.dice: list[int] = []
        self.words: list[str] = []
        self.rolls: list[tuple[str, int, list[int]]] = []  # what each was for, its faces, its dice
        self._stages = Counter[str]()
        self._asks: list[Ask] = []
        self._objections: list[str] = []
        self._remarks: list[str] = []
        self._forecasts: list[tuple[str, Fraction]] = []
        self._from_paper: dict[str, Any] = {}
        self._settled: dict[str, list[str]] = {}
        self._last_step = ""
        self._is_under_way = self._lacks_a_figure = False

    def say(self, wording: str, **values: Any) -> None:
        self.words.append(wording % values if values else wording)

    def judge(self, verdict: str, *marks: bool) -> None:
        """What the last roll came to, and for each die whether it went its roller's way."""
        self.report.throws[-1] = replace(self.report.throws[-1], caption=verdict, marks=marks)

    def object_if(self, broken: object, wording: str, **values: Any) -> None:
        text = wording % values if values and broken else wording
        if broken and text not in self._objections:
            self._objections.append(text)

    advise = FormerAttribute("object_if")

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Collects the objections to something, without doing it."""
        state, words = dict(self.state), list(self.words)
        yield
        self.state, self.words = state, words
        self._forget_answers()

    def least_opposed(self, pieces: Iterable[Piece], act: Callable[[Piece], object]) -> list[Piece]:
        """Sorted so that a sheet opens on one who may do it."""

        def objections(who: Piece) -> int:
            earlier, self._objections = self._objections, []
            with self.trial():
                act(who)
            found, self._objections = self._objections, earlier
            return len(found)

        return sorted(pieces, key=objections)

    @contextmanager
    def unopposed(self) -> Iterator[None]:
        """Does what has had its trial."""
        yield
        self._objections = []

    def again(self, name: str) -> str:
        """A name for a question or stage that may come up several times: "blast", "blast-2"."""
        self._stages[name] += 1
        return name if self._stages[name] == 1 else f"{name}-{self._stages[name]}"

    def require(self, met: object, error: str) -> None:
        """Unlike an objection, it holds the last question open until it is met."""
        if not met:
            self._asks[-1] = replace(self._asks[-1], error=error)

    def remark(self, text: str) -> None:
        self._remarks.append(text)

    def forecast(self, label: str, chance: Fraction) -> None:
        self._forecasts.append((label, chance))

    def named(self, everyone: Iterable[Piece]) -> list[tuple[Piece, str]]:
        return [(who, self.name(who)) for who in everyone]

    def _answer(self, name: str) -> str:
        return next(reversed(self.answers.get(name, ())), "").strip()

    def pick(
        self,
        name: str,
        label: str,
        options: Sequence[tuple[Choice, str]],
        *,
        lacking: str = "",
        default: str = "",
        chips: bool = False,
    ) -> Choice:
        if not options:
            raise Impossible(lacking or _("There is nobody to choose."))
        values, answer, error = [value for value, _label in options], self._answer(name), ""
        if answer not in values:
            # What was chosen may have gone meanwhile, and a stand-in must not be shot instead.
            error = (
                _("That choice is gone. Choose again.") if answer and self._passed("start") else ""
            )
            answer = default if default in values else values[0]
        self._asks.append(Ask(name, label, "chips" if chips else "one", answer, options, error))
        return next(value for value in values if value == answer)

    def picks(
        self,
        name: str,
        label: str,
        options: Sequence[tuple[Choice, str]],
        default: Iterable[str] = (),
        *,
        folded: bool = False,
        follows: bool = False,
    ) -> list[Choice]:
        """If it `follows`, a new default replaces ticks that the player has left as they were."""
        default = list(default)
        wanted = set(self.answers.get(name, default)) - {""}
        is_untouched = wanted == set(self._answer(f"{name}-offered").split())
        if follows and is_untouched and f"{name}-offered" in self.answers:
            wanted = wanted if self._passed("start") else set(default)
        chosen = [value for value, _label in options if value in wanted]
        if options:
            offered = default if follows else None
            self._asks.append(Ask(name, label, "many", chosen, options, "", folded, offered))
        return chosen

    def flag(self, name: str, label: str) -> bool:
        self._asks.append(Ask(name, label, "switch", self._answer(name) == "1"))
        return self._answer(name) == "1"

    def distance(self, default: int = 5) -> Decimal:
        pattern = r"[0-9]{1,3}([.,][0-9]{0,2})?"
        return self._figure("distance", _("Distance, steps"), default, pattern, 999)

    def number(self, name: str, label: str, default: int, most: int = 99) -> int:
        return int(self._figure(name, label, default, r"[0-9]{1,7}", most))

    def _figure(self, name: str, label: str, default: int, pattern: str, most: int) -> Decimal:
        typed = self._answer(name) if name in self.answers else str(default)
        value = Decimal(typed.replace(",", ".")) if re.fullmatch(pattern, typed) else None
        if value is None or value > most:
            error = _("Enter a number from 0 to %d.") % most
            self._asks.append(Ask(name, label, "number", typed, error=error))
            return Decimal(default)
        self._asks.append(Ask(name, label, "number", typed))
        return value

    def from_paper(self, ask: Ask, read: Callable[[str], Figure], stand_in: Figure) -> Figure:
        """A figure of a card that has only a price: asked once an order, from the last answer.

        Before the first `confirm` it joins that sheet, and `stand_in` serves until it is typed.
        After it, the order stops to ask.
        """
        name = ask.name
        if name not in self._from_paper:
            offered = self.last_typed[name] or ask.value
            typed, error = self._answer(name) if name in self.answers else offered, ""
            try:
                self._from_paper[name] = read(typed)
                self.last_typed[name] = typed
            except ValueError as fault:
                self._from_paper[name], self._lacks_a_figure = stand_in, True
                error = str(fault) if self._passed(name if self._is_under_way else "start") else ""
            self._asks.append(replace(ask, value=typed, error=error))
            if self._is_under_way:
                self.confirm(name)
        figure: Figure = self._from_paper[name]
        return figure

    def first_from_paper(self, ask: Ask, read: Callable[[str], Figure]) -> Figure:
        """A figure that the other questions depend on, so it has a sheet before theirs."""
        typed = self._answer(ask.name)
        try:
            figure = read(typed)
        except ValueError as fault:
            ask = replace(ask, value=typed, error=str(fault) if self._passed(ask.name) else "")
            raise self._pause(ask.name, [ask]) from fault
        self._settled[ask.name] = [typed]
        return figure

    def _passed(self, stage: str) -> bool:
        return stage in self.answers.get("passed", ())

    def _has_unseen_objection(self) -> bool:
        """`objected` lists those that the player saw; `overrule` alone only counts them."""
        if "objected" in self.answers:
            return not set(self._objections) <= set(self.answers["objected"])
        seen = self._answer("overrule")
        return len(self._objections) > (int(seen) if re.fullmatch("[0-9]{1,3}", seen) else 0)

    def _pause(self, stage: str, asks: list[Ask], **more: Any) -> NeedsInput:
        return NeedsInput(
            stage,
            asks,
            dice=self.dice,
            answers=self.answers,
            settled=self._settled,
            last_step=self._last_step,
            report=self.report.stored(self.before, self, is_whole=False) if self._last_step else {},
            **more,
        )

    def confirm(self, stage: str = "start", *, rolls: bool = False) -> None:
        """Shows the questions so far, unless they are answered. With none, goes straight on."""
        shown = [
            a
            for a in self._asks
            if a.widget not in ("one", "chips") or len(a.options) > 1 or a.error
        ]
        has_sheet = shown or self._remarks or rolls
        is_unasked = has_sheet and not self._passed(stage)
        if is_unasked or self._has_unseen_objection() or any(ask.error for ask in shown):
            # Whatever was worked out from a stand-in would be false.
            is_known = not self._lacks_a_figure
            raise self._pause(
                stage,
                shown,
                objections=self._objections if is_known else [],
                remarks=self._remarks or (self.words if is_known and not self.dice else []),
                forecasts=self._forecasts if is_known else [],
                rolls=rolls,
            )
        for ask in self._asks:
            is_list = ask.widget == "many"
            answer = [str(int(ask.value) if ask.widget == "switch" else ask.value)]
            self._settled[ask.name] = ["", *ask.value] if is_list else answer
        if self._passed(stage):
            self._settled["passed"] = [*self._settled.get("passed", ()), stage]
            self._last_step = stage if has_sheet else self._last_step
        overruled = [_("Overruled: %s") % objection for objection in self._objections]
        self.words += overruled
        self.report.overruled += overruled
        self._asks, self._objections, self._remarks, self._forecasts = [], [], [], []
        self._is_under_way = True

    def roll(self, label: str, faces: int, count: int = 1, by: Roller | None = None) -> list[int]:
        """Dice already rolled for this order, then the players' own or the app's."""
        by, first = by or self.report.attacker, len(self.dice)
        self.dice += read_dice(" ".join(self._answer("dice").split()[first:][:count]), faces, count)
        is_real = self._answer("real") == "1" if self._answer("real") else self.options[OWN_DICE]
        self._settled |= {"real": ["1"]} if is_real else {}
        while len(rolls := self.dice[first:]) < count:
            self._last_step = "die" if rolls else self._last_step
            throw = Throw(by, label, faces, rolls)
            self.dice += self._real_dice(throw, count) if is_real else [self.die(faces)]
        self._last_step = "die"
        self.rolls.append((label, faces, rolls))
        self.report.throws.append(Throw(by, label, faces, rolls))
        return rolls

    def _real_dice(self, so_far: Throw, count: int) -> list[int]:
        """The next one or more of a throw."""
        stage, faces, left = f"roll-{len(self.dice)}", so_far.faces, count - len(so_far.dice)
        typed = " ".join(self.answers.get(stage, ()))
        if rolls := read_dice(typed, faces, left):
            return rolls
        wording = _("Enter %(count)d × 1–%(faces)d, separated by spaces or commas.")
        error = wording % {"count": left, "faces": faces} if self._passed(stage) else ""
        is_tapped = count <= _TAPPED and faces <= 20
        options = [(str(n), str(n)) for n in range(1, faces + 1) if is_tapped]
        title = f"{so_far.caption}: " + _("%(count)dD%(faces)d") % {"count": count, "faces": faces}
        if count > 1 and (is_tapped or so_far.dice):
            title += ", " + _("die %(n)d of %(count)d") % {"n": count - left + 1, "count": count}
        if so_far.dice:
            self.report.throws.append(so_far)
        ask = Ask(stage, title, "dice", typed, options, error, roller=str(so_far.by))
        victim = self.report.victim if so_far.by == self.report.attacker else ""
        raise self._pause(stage, [ask], remarks=[_("Target") + f": {victim}"] * bool(victim))


def listed(rolls: Iterable[int]) -> str:
    return ", ".join(map(str, rolls))


if not TYPE_CHECKING:
    __getattr__ = former_names(__name__, Pause="rules.battle.table.NeedsInput")
