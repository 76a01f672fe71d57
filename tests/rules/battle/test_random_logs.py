"""A monkey plays whole battles, overruling whatever is in its way."""

import json
import random
from dataclasses import asdict

import pytest

from armybuilder.battles import screen
from armybuilder.formats.bundled import bundle
from rules.battle import log
from rules.battle.table import Impossible, NeedsInput
from tests.games import Game
from tests.helpers import army, by_price, card


def random_army(chance, edition, *, unusual):
    cards = bundle().cards(edition)
    units = chance.sample([c for c in cards if c.size], 2) + chance.choices(
        [c for c in cards if not c.size], k=4
    )
    if unusual:
        units[1:4] = [by_price(kind, edition) for kind in ("squad", "vehicle", "gun")]
        units += [by_price("squad", edition, rank=3, size=4)]
        units += [card(x, edition) for x in ("mark-ballard", "anqui") if card(x, edition)]
    return army(*units, *([(None, {"plates": 5})] if edition == "2002" else []), edition=edition)


def random_command(chance, game):
    board = game.board
    unit = chance.choice(list(board.lines))
    offered = [f"{order}:{unit}" for order, _ in game.play.status(board, unit).orders]
    taps = [
        f"{order}:{unit}:{chance.randint(0, 9)}"
        for order in game.play.orders
        if order not in ("join", "end")
    ]
    taps += [f"dead:{who}:{chance.randint(0, 1)}" for who in board.troopers(unit)]
    taps += ["round", *(f"option::{chance.choice('+-')}{name}" for name in game.play.options())]
    return chance.choice(offered if offered and chance.random() < 0.7 else taps)


def typed(ask):
    if ask.name.startswith("paper-"):
        return ["D6", "2D12"] if ask.widget == "text" else ["3", "6", "9", "20"]
    return ["0", "1", "2"]


def play(chance, game, command):
    answers = {"overrule": ["99"], "passed": []}
    for _ in range(30):
        try:
            return game.send(command, answers)
        except Impossible:
            break
        except NeedsInput as pause:
            answers["passed"].append(pause.stage)
            answers["dice"] = [" ".join(map(str, pause.dice))]
            for ask in pause.asks:
                values = [value for value, _ in ask.options] or typed(ask)
                count = chance.randint(0, min(3, len(values))) if ask.widget == "many" else 1
                answers[ask.name] = chance.sample(values, count)
    return None


def assert_in_range(game):
    board = game.board
    for side, units in screen.checked(game.play, board).items():
        assert game[f"{side.letter}:points"] is None or game[f"{side.letter}:points"] >= 0
        assert 0 <= side.score.lost <= board.armies[side.letter].total
        for unit in units:
            marks = [mark for band in unit.gauge for mark in band.marks]
            assert not marks or unit.status.gauge in marks
            assert not unit.status.counter or unit.status.gauge in (None, *unit.status.counter)
            assert not unit.ammo_marks or unit.ammo in unit.ammo_marks
    seated = [who for unit in board.lines for who in board.crew(unit)]
    assert len(seated) == len(set(seated))
    assert not any(game[f"{who}:dead"] for who in seated)


@pytest.mark.slow
@pytest.mark.parametrize("edition", ["2002", "2005", "2025"])
@pytest.mark.parametrize("seed", range(8))
def test_gauges_stay_in_range_and_undo_is_exact(edition, seed):
    chance = random.Random(seed)
    game = Game(
        *(random_army(chance, edition, unusual=seed > 3) for _ in range(2 if seed % 4 else 1)),
        seed=seed,
    )
    history = []
    for step in range(250):
        before = game.state
        if event := play(chance, game, random_command(chance, game)):
            history.append((before, event))
        if step % 5 == 0:
            assert_in_range(game)
    assert len(history) > 80
    stored = [log.Event(**json.loads(json.dumps(asdict(event)))) for event in game.events]
    assert log.replay(stored) == game.state
    for before, event in reversed(history):
        game.keep(log.inverse(event, {}))
        assert game.state == before
