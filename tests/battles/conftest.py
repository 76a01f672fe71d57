from collections import deque

import pytest

from armybuilder.battles import writer
from armybuilder.site.http import new_token
from rules.evaluation import evaluate
from tests.battle_pages import BattlePage


@pytest.fixture
def dice(monkeypatch):
    """Faces for the app to roll, and then ones."""
    queued = deque()
    monkeypatch.setattr(writer, "roll_die", lambda faces: queued.popleft() if queued else 1)
    return queued


@pytest.fixture
def two_phones(client, player, stranger):
    """The pages of both players of these armies, with the first to play."""

    def start(ours, theirs, second_language="en"):
        with pytest.MonkeyPatch.context() as patch:
            faces = iter([9, 2])
            patch.setattr(writer, "roll_die", lambda _faces: next(faces))
            battle = writer.start(player, new_token(), evaluate(ours))
            writer.join(battle, stranger.player, new_token(), evaluate(theirs))
        path = battle.get_absolute_url()
        return BattlePage(client, path).send("turn:a"), BattlePage(stranger, path, second_language)

    return start
