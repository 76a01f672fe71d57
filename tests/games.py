"""A battle in memory, with dice that the test chooses."""

import random

from django.utils.translation import get_language

from rules.battle import log
from rules.battle.play import resolve, score
from rules.battle.state import BattleState
from rules.battle.table import NeedsInput
from rules.editions import EDITIONS
from rules.evaluation import evaluate

STAGES = ["start", "blast", "blast-2", "lands", *(f"hero-stage-b{n}" for n in (1, 2))]


class Game:
    def __init__(self, *armies, seed=0):
        self.play, self.chance = EDITIONS[armies[0].edition].play(), random.Random(seed)
        self.listed, self.known, self.state, self.events = {}, {}, {}, []
        for side, army in zip("ab", armies, strict=False):
            self.listed[side] = army
            self.send(f"join:{side}")
        self.send("turn:a")

    def armies(self):
        key = (get_language(), len(self.listed))
        if key not in self.known:
            self.known[key] = {side: evaluate(army) for side, army in self.listed.items()}
        return self.known[key]

    @property
    def board(self):
        return BattleState(self.armies(), self.state)

    def __getitem__(self, key):
        return self.state.get(key)

    def send(self, command, answers=None):
        event = resolve(self.play, self.armies, self.state, command, answers or {}, self._die)
        self.keep(event)
        return event

    def _die(self, faces):
        return self.chance.randint(1, faces)

    def keep(self, event):
        self.events.append(event)
        self.state = log.apply(self.state, event)

    def do(self, command, *dice, **answers):
        """Plays an order on exactly these dice, and gives its working."""
        given = {
            name.replace("_", "-"): v if isinstance(v, list) else [str(v)]
            for name, v in answers.items()
        }
        given |= {"passed": STAGES, "real": ["1"], "dice": [" ".join(map(str, dice))]}
        event = self.send(command, given)
        assert event.dice == list(dice)
        return " ".join(event.words["en"])

    def objections(self, command, **answers):
        given = {name: v if isinstance(v, list) else [str(v)] for name, v in answers.items()}
        try:
            resolve(self.play, self.armies, self.state, command, given, self._die)
        except NeedsInput as pause:
            return " ".join(pause.objections)
        return ""

    def next_round(self, first="a"):
        self.send("round")
        self.send(f"turn:{first}")

    def score(self, side):
        return score(self.play, self.board, side)
