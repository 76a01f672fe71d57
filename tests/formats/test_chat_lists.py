"""Lists as club players write them."""

import pytest

from armybuilder.formats.documents import Unreadable
from armybuilder.formats.results import LEFT_OUT, Answer, Defaults
from armybuilder.formats.typed_list import read
from rules.evaluation import evaluate
from tests.formats.test_typed_list import units
from tests.helpers import cases


@pytest.mark.parametrize("case", cases("chat-lists.json"), ids=lambda case: case["text"][:30])
def test_recorded_lists(case):
    found = read(case["text"])
    result = evaluate(found.armies[0])
    asked = [reading.typed for reading in found.readings if not reading.taken]
    assert asked == ([case["ask"]] if "ask" in case else [])
    assert result.army.edition == case.get("edition", "2005")
    assert result.army.budget == case.get("budget", result.army.budget)
    assert result.total == case.get("total", result.total)
    taken = [entry.statlist.id if entry.statlist else "plates" for entry in result.army.entries]
    assert taken == case.get("units", taken)
    assert found.notes == ()


@pytest.mark.parametrize(
    ("text", "slug"),
    [
        ("Протекторат: КП", "cyber-infantry"),
        ("Протекторат: КП(Л)", "cyber-infantry-fox-3"),
        ("Протекторат: лёгкая КП", "light-cyber-infantry"),
        ("Протекторат: линейная КП", "line-cyber-infantry"),
        ("Империя: линейная КП (Т)", "line-clone-infantry"),
        ("Империя: ТяжелаяКП", "heavy-clone-infantry"),
        ("Хирдманы, линейная КП", "line-cyber-infantry"),
        ("трибунаторыстар", "tribunators-old"),
        ("Трибунаторы (стар.)(Т)", "tribunators-old"),
        ("Штурмовой спецназ нов", "assault-special-forces-new"),
        ("Пираты МаркусаСТАР", "marcus-pirates-old"),
        ("Шидуанский спецназ", "shidu-special-forces"),
        ("Фелицианский спецназ", "felician-special-forces"),
        ("Велианское ополчение(Л)", "velian-militia-fox-5"),
        ("гелионские ополченцы", "helion-militia"),
        ("гвардия Фелиции", "felician-guard"),
        ("Рутенийские войска", "ruthenian-troops"),
        ("Соколы", "aldebaran-sand-falcons"),
        ("Рейдеры", "dust-zone-raiders"),
        ("Аборигены", "young-shoots-natives"),
        ("Вайлд Бир", "wild-bear"),
        ("Протекторат: КП 3", "cyber-infantry"),
        ("Трибунаторы (Т, нов)", "tribunators-new"),
        ("Империя: Линейная КП (Л1)", "line-clone-infantry-fox-2"),
        ("Империя: Линейная КП Fox2", "line-clone-infantry-fox-2"),
        ("Империя: Линейная КП фокс 1", "line-clone-infantry-fox-1"),
        ("Лёгкий штурм десант Л", "light-assault-troopers-fox-4"),
    ],
)
def test_names(text, slug):
    found = read(text, Defaults(edition="2025"))
    assert all(reading.taken for reading in found.readings)
    assert units(found)[-1] == slug


@pytest.mark.parametrize(
    "text",
    [
        "КП",
        "Империя: КП",
        "Империя: Шиду(Л)",
        "Локуст-К, Раптор",
        "Арбитры, Раптор",
        "Спецназ (Т)",
        "Трибунаторы",
        "Шинджу",
        "Протекторат: лёгкая КП(Л)",
    ],
)
def test_a_doubt_is_never_guessed(text):
    assert not read(text, Defaults(edition="2025")).readings[0].taken


@pytest.mark.parametrize(
    "words",
    [
        "скидка на технику 30%",
        "Скидка на технику: 30 %",
        "(скидка 30%)",
        "со скидкой 30% на технику",
        "-30% на технику",
        "техника -30%",
        "скидка на технику 30 процентов",
        "vehicle discount 30%",
        "30% off vehicles",
    ],
)
def test_ways_to_state_the_discount(words):
    for text in (f"Протекторат 700 {words}\nВаран", f"Протекторат 700\nВаран\n{words}"):
        found = read(text)
        assert [reading.typed for reading in found.readings] == ["Варан"]
        assert (found.armies[0].vehicle_discount, found.armies[0].budget) == (30, 700)


def test_a_discount_on_something_else_is_left_out():
    found = read("Варан, скидка 30% на пехоту")
    assert found.armies[0].vehicle_discount == 0
    assert not found.readings[1].taken


@pytest.mark.parametrize("percent", ["95", "12,5"])
def test_an_impossible_discount_is_refused(percent):
    with pytest.raises(Unreadable, match="from 0 to 90"):
        read(f"Варан, скидка {percent}%")


@pytest.mark.parametrize(
    ("text", "edition"),
    [
        ("Грифон, Варан", "2005"),
        ("Грифон 305, Варан 250", "2025"),
        ("Грифон, Варан\nИтого 555", "2025"),
        ("Грифон, Хирдманы, Валькирии, Йотун", "2025"),
        ("Грифон, Варан, стар систем", "2025"),
        ("Роботех-1, 5 бронитов", "2002"),
    ],
)
def test_the_edition_is_the_one_that_explains_the_list(text, edition):
    assert read(text).armies[0].edition == edition


def test_numbers_down_the_margin_are_asked_about_when_nothing_shows_what_they_are():
    text = "1 Локуст\n2 Раптор"
    assert [(r.typed, r.counts) for r in read(text).readings if not r.taken] == [
        ("2 Раптор", (1, 2))
    ]
    assert units(read(text, answers={1: Answer(count=2)})) == ["locust", "raptor", "raptor"]


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Раптор 150-30%=105", "-30%"),
        ("Спайдер (-30%)", "-30%"),
        ("Раптор x2 (3)", "3"),
        ("Раптор 2 3", "3"),
        ("Раптор (1-3)", "(1-3)"),
        ("Полярис 500 700\nРаптор", "500 700"),
        ("Полярис 500\nРаптор\nНаёмники 120\nКосари", "120"),
    ],
)
def test_a_number_that_is_not_used_is_shown(text, left_out):
    [note] = read(text).notes
    assert note.endswith(left_out)


@pytest.mark.parametrize(
    ("text", "prices"),
    [
        ("Арбитры*2 90", [90, 45]),
        ("Арбитры*2 по 90", [90]),
        ("Йотун 210, скидка 30%", [210, 300]),
        ("Раптор 140, скидка 30%", [140, 200]),
        ("Хирдманы 70, скидка 30%", [70]),
    ],
)
def test_every_meaning_of_a_typed_cost_is_offered(text, prices):
    reading = read(f"Волки 700, 2025\n{text}").readings[0]
    assert [option.price for option in reading.prices] == prices


def test_a_total_that_differs_is_pointed_out_with_the_discount_that_explains_it():
    found = read("Протекторат 700\nСтервятники, Грифон, Варан\nИтого 515")
    assert (found.stated_total, found.likely_discount) == (515, 30)
    assert read("Локуст\nИтого 90\nОстаток 20").stated_total is None


def test_any_line_can_be_changed_or_left_out():
    answers = {0: Answer("helix", count=2), 1: Answer(LEFT_OUT), 2: Answer("spider")}
    assert units(read("Раптор, Локуст, Паучок", answers=answers)) == ["helix", "helix", "spider"]
