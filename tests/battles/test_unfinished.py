"""An attack that has rolled dice, and has stopped at a question."""

import json
import random
from dataclasses import replace
from importlib import import_module
from itertools import count

import pytest
from django.apps import apps
from django.db import connection

from armybuilder.battles import exporting, writer
from armybuilder.battles.models import Battle
from rules.battle import log
from tests.battle_pages import BattlePage
from tests.helpers import army
from tests.tables import ten_a_side

OURS = army("tribunators", "raptor", "mortar")
THEIRS = army("velian-militia", "salamander", faction="protectorate")


@pytest.fixture
def phones(two_phones, dice):
    """The opponent has marked a casualty. Then the mortar has killed trooper 2, and asks."""
    one, two = two_phones(OURS, THEIRS)
    two.press("man-b1.6")
    one.before = one.state
    dice.extend([6, 8, 8, 8])
    one.reload().press("volley-a3").press("go-roll", distance=2, first_b1="b1.2", shooters="1")
    assert "Who is within" in one.text("#order")
    return one, two.reload()


def dead(page):
    return [who for who in page.board.troopers("b1") if page.board.dead[who]]


def test_its_sheet_says_what_it_has_done_so_far(phones):
    assert "Killed: Velian Militia, trooper 2." in phones[0].text("#so-far")
    assert phones[0].state == phones[0].before


def test_undo_drops_it_before_the_opponents_action_and_the_log_says_so(phones):
    one, _two = phones
    one.reload().press("undo")
    assert "The unfinished attack of Mortar is dropped" in one.text("#log")
    assert (dead(one), one.has(".resume"), one.battle.unfinished) == (["b1.6"], False, {})
    assert one.press("volley-a3").has("#go-roll")
    assert dead(one.reload().press("undo")) == []


def test_the_other_phone_hears_of_it_and_may_finish_it(phones, stranger):
    one, two = phones
    assert stranger.get(two.path, {"since": two.battle.length - 1}).status_code == 200
    assert two.text(".resume") == "Finish the attack of Mortar"
    assert dead(two.press("resume-1").press("go-on")) == ["b1.2", "b1.6"]

    finished = one.state
    assert "finished or dropped meanwhile" in one.press("go-on", victims="b1.3").text("#order")
    assert one.state == finished


def test_an_overruled_attack_can_be_finished_in_the_other_language(two_phones, dice):
    one, two = two_phones(OURS, THEIRS, "ru")
    dice.extend([6, 8, 8, 8])
    one.send("turn:b").press("volley-a3").press("go-roll", distance=2, shooters="1")
    two.reload().press("resume-1").press("go-on")
    assert "Overruled: It is the turn of" in one.reload().text("#latest .to-do")


@pytest.mark.parametrize(
    "marks",
    [
        ["dead:b1.2:1"],
        ["dead:b1.2:1", "dead:b1.2:0"],
        ["turn:b"],
        ["acted:a1:+1"],
        ["done:a1"],
        ["dead:b1.2:1", "turn:b", "gauge:b2:3"],
    ],
)
def test_it_can_be_finished_after_any_marks_and_they_stand(phones, dice, marks):
    one, two = phones
    for mark in marks:
        two.send(mark)
    marked = one.state
    dice.append(20)
    one.press("go-on", victims="b1.3")

    assert dead(one) == ["b1.2", "b1.3", "b1.6"]
    assert "Killed: Velian Militia, troopers 2, 3." in one.text("#latest")
    assert "Overruled" not in one.text("#latest")
    assert (one.board.turn, one.board.hull["b2"]) == (marked["turn"], marked["b2:hull"])
    assert one.press("undo").state == marked
    assert not one.has(".resume")


def test_a_mark_made_meanwhile_is_undone_first(phones):
    one, two = phones
    two.press("man-b1.5").press("undo")
    assert (dead(two), two.has(".resume")) == (["b1.6"], True)
    assert dead(one.press("go-on")) == ["b1.2", "b1.6"]


def test_damage_copied_from_its_sheet_is_not_counted_twice_nor_lost(two_phones, dice):
    one, two = two_phones(OURS, THEIRS)
    dice.extend([6, 8, 1, 1, 1])
    one.press("volley-a3").press("go-roll", target="b2", distance=2, shooters="1")
    assert "Salamander: hull 7 → 6." in one.text("#so-far")
    two.send("gauge:b2:6")
    assert one.press("go-on").board.hull["b2"] == 6


@pytest.mark.parametrize(
    ("command", "fields"),
    [("round::1", {}), ("end", {"go": "on:start"}), ("move:a2", {"go": "on:start"})],
)
def test_another_order_drops_it_aloud_and_undo_brings_it_back(phones, dice, command, fields):
    one, two = phones
    dice.extend([3, 4])
    two.send(command, **fields)
    assert "The unfinished attack of Mortar is dropped" in two.text("#latest")
    assert not two.has(".resume")
    two.press("undo").press("resume-1").press("go-on")
    assert dead(one) == ["b1.2", "b1.6"]


def test_another_sheet_warns_that_it_would_drop_it(phones):
    one, two = phones
    assert (two.press("volley-b1").has("#drops"), one.has("#drops")) == (True, False)


def test_a_retry_of_the_roll_gets_the_question_and_no_new_dice(phones):
    one, _two = phones
    kept = one.battle.unfinished
    assert "Killed: Velian Militia, trooper 2." in one.retry().text("#so-far")
    assert (one.battle.unfinished, one.has("#late")) == (kept, False)


def test_it_is_downloaded_and_finished_elsewhere(phones, client, player):
    phones[1].send("dead:b1.2:1")
    [document] = json.loads(json.dumps(exporting.write(player)))
    Battle.objects.all().delete()
    copy = BattlePage(client, f"/battles/{exporting.store(player, exporting.read(document), {})}/")
    assert "Killed: Velian Militia, trooper 2." in copy.press("resume-1").press("go-on").text(
        "#latest"
    )


def answer_at_random(chance, page):
    changed = {}
    for field in page.html.select("#order :is([type=radio], [type=checkbox])"):
        if field["name"] != "singly" and chance.random() < 0.08:
            changed[field["name"]] = field["value"]
    buttons = page.html.select("#order button[id^=go-], #order button[id^=face-]")
    is_own = page.has("#go-real") and chance.random() < 0.5
    page.press("go-real" if is_own else chance.choice(buttons)["id"], **changed)


def finish(page):
    """As a player who has no patience would."""
    page.reload().press("resume-1")
    for _ in range(60):
        if not page.has("#order"):
            return
        page.press("go-rest" if page.has("#go-rest") else "go-on")
    pytest.fail(page.text("#order"))


@pytest.mark.slow
@pytest.mark.parametrize(("edition", "seed"), [("2002", 1), ("2005", 2), ("2025", 3)])
def test_in_random_play_it_can_always_be_finished_and_all_is_undone(
    two_phones, monkeypatch, edition, seed
):
    armies = (replace(each, entries=each.entries[::3]) for each in ten_a_side(edition))
    chance, phones = random.Random(seed), two_phones(*armies)
    monkeypatch.setattr(writer, "roll_die", lambda faces: chance.randint(1, faces))
    one, start, interruptions = phones[0], phones[0].state, 0
    for step in count():
        if step > 80 and interruptions >= 5:
            break
        assert step < 400, "hardly an attack was left unfinished"
        page, luck = chance.choice(phones), chance.random()
        if page.has("#amend-last") and luck < 0.5:
            page.press("amend-last")
        elif page.has("#order [id^=go-]") and luck < 0.7:
            answer_at_random(chance, page)
        elif page.reload().has(".resume[data-seen]:not([data-seen=''])") and luck < 0.9:
            marks = page.html.select(".men button, .track button, .acted-mark, #pass")
            page.press(chance.choice(marks)["id"])
            interruptions += 1
            if chance.random() < 0.4:
                finish(page)
                assert not page.battle.unfinished
                assert page.battle.events.last().dice, page.text("#latest")
        else:
            attacks = ", ".join(
                f".unit-orders [id^={x}]" for x in ("volley", "shoot", "gren", "fight")
            )
            others = "#undo, #next-round, .men [aria-pressed=true]"  # or nobody would be left
            controls = (luck < 0.75 and page.html.select(attacks)) or page.html.select(others)
            page.press(chance.choice(controls)["id"])
        board = page.board
        assert not any(board.dead[who] for unit in board.lines for who in board.crew(unit))
        assert len(page.battle.unfinished) <= 1

    assert log.replay(event.value for event in one.battle.events.all()) == one.state
    while last := writer.last_undoable(one.battle):
        one.send(f"undo::{last.number}")
    assert (one.state, one.battle.unfinished) == (start, {})


def test_undo_drops_it_from_under_the_opponents_later_mark(phones):
    one, two = phones
    two.press("man-b1.5")
    assert (dead(one.reload().press("undo")), one.has(".resume")) == (["b1.5", "b1.6"], False)
    assert dead(one.press("undo")) == ["b1.6"]


@pytest.mark.parametrize(
    ("marks", "hull", "is_told"), [([0], 0, True), ([2], 2, True), ([0, 7], 6, False)]
)
def test_a_hull_marked_past_its_result_stands_and_it_says_so(
    two_phones, dice, marks, hull, is_told
):
    one, two = two_phones(OURS, THEIRS)
    dice.extend([6, 8, 1, 1, 1])
    one.press("volley-a3").press("go-roll", target="b2", distance=2, shooters="1")
    for mark in marks:
        two.send(f"gauge:b2:{mark}")
    board = one.press("go-on").board
    assert (board.hull["b2"], board.is_wreck("b2")) == (hull, not hull)
    assert ("A mark made meanwhile stands: Salamander" in one.text("#latest .to-do")) == is_told


def test_a_second_tabs_first_sheet_cannot_roll_it_again(two_phones, dice):
    one, two = two_phones(OURS, THEIRS)
    two.press("volley-a3")
    dice.extend([6, 8, 8, 8])
    one.press("volley-a3").press("go-roll", distance=2, shooters="1")
    kept = one.battle.unfinished
    assert two.change(distance=3).press("go-roll").has("#so-far")
    assert one.battle.unfinished == kept


def test_the_upgrade_forgets_a_stored_forms_token(phones):
    battle = phones[0].battle
    kept = battle.unfinished["volley:a3"]
    battle.unfinished = {"volley:a3": kept | {"csrfmiddlewaretoken": ["secret"]}}
    battle.save()
    migration = import_module("armybuilder.battles.migrations.0007_forget_form_tokens")
    migration.forget_tokens(apps, connection.schema_editor())
    assert phones[0].battle.unfinished == {"volley:a3": kept}
