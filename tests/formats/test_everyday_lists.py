"""Lists amid talk, with numbers in every role. The cases are model-written and model-labelled."""

from collections import Counter

import pytest

from armybuilder.formats.results import Answer, Defaults
from armybuilder.formats.typed_list import read
from rules.evaluation import evaluate
from tests.formats.test_typed_list import OLD, units
from tests.helpers import cases


def short(case):
    return case["text"][:30]


def slugs(army):
    return [
        x.statlist.id if x.statlist else "plates"
        for x in army.entries
        for _ in range(x.plates or 1)
    ]


def asked(found):
    return [reading.typed for reading in found.readings if not reading.taken]


@pytest.mark.parametrize("case", cases("more-chat-lists.json"), ids=short)
def test_recorded_lists(case):
    found = read(case["text"])
    result = evaluate(found.armies[0])
    assert any(case["ask"] in each for each in asked(found)) if "ask" in case else not asked(found)
    assert result.army.edition == case.get("edition", "2005")
    assert result.army.budget == case.get("budget", result.army.budget)
    assert result.total == case.get("total", result.total)
    taken = list(map(slugs, found.armies))
    assert taken == case.get("armies", [case.get("units", taken[0])])
    assert (found.notes, found.stated_total) == ((), None)


@pytest.mark.parametrize("case", cases("everyday-lists.json"), ids=short)
def test_nothing_is_misread_in_silence(case):
    found = read(case["text"])
    assert asked(found) == case.get("ask", [])
    assert found.armies[0].edition == case.get("edition", "2005")
    assert found.armies[0].budget == case.get("budget", found.armies[0].budget)
    for army, meant in zip(found.armies, map(Counter, case["armies"]), strict=True):
        assert Counter(slugs(army)) <= meant
        assert Counter(slugs(army)) == meant or "ask" in case or case["left_out"] in found.notes


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("раптор 2 локуст", [(1, 2), (1, 2)]),
        ("1.1 Раптор\n1.2 Локуст", [(), (1, 2)]),
        ("Раптор 2 лазера", [(1, 2)]),
        ("Раптор 1\nРаптор 2\nРаптор 3", [(), (1, 2), (1, 3)]),
        ("1 Раптор\n2 Локуст\n4 Спайдер", [(), (1, 2), (1, 4)]),
        ("Раптор - 180\nЛокуст - 90\nИтого 270", [(1, 3), ()]),
        ("6 трибунаторов", [(1, 6)]),
        ("Полярис 500\nРаптор х60", [(1, 60)]),
        ("Раптор х600", [(1,)]),
        ("Тяжёлая клон-пехота 12 бойцов", [(1, 2)]),
        ("2002\nЛёгкая КП (бойцы 1, 9)", [(1, 2)]),
    ],
)
def test_two_readings_are_a_question_on_that_line(text, counts):
    readings = read(text).readings
    assert [each.counts for each in readings] == counts
    assert [not each.taken for each in readings] == [bool(x.question) for x in readings]


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("раптор 2 локуст, итого 210", [2, 1]),
        ("раптор 2 локуст, итого 240", [1, 2]),
        ("раптор 2 локуста", [1, 2]),
        ("1 Раптор\n2 Локуст\nИтого 240", [1, 2]),
        ("1 Раптор\n2 Локуст\nИтого 150", [1, 1]),
        ("1 Раптор\n2 Локуст 180", [1, 2]),
        ("Раптор\n2\n120\nЛокуст\n1\n90", [2, 1]),
        ("Полярис 500\nРаптор х40 = 2400", [40]),
        ("Раптор 60х3", [3]),
        ("Раптор 1 - 60\nРаптор 2 - 60\nИтого 120", [1, 1]),
        ("1 отряд - трибунаторы\n2 отряд - косари\nОтряд 3: найтсталкеры", [1, 1, 1]),
        ("Раптор, количество: 3\nоба локуста\nſix spiders", [3, 2, 6]),
        ("Цена,Количество,Название\n60,2,Раптор\n90,1,Локуст", [2, 1]),
        ("Раптор,2.0,60.0\nЛокуст,1.0,90.0", [2, 1]),
        ("2 шт. раптор, 3 шт. локуст", [2, 3]),
        ("Раптор, 2 шт. Локуст, 3 шт.", [2, 3]),
    ],
)
def test_the_sums_settle_a_count(text, counts):
    assert [each.taken and each.count for each in read(text).readings] == counts


def test_a_cost_settles_a_name():
    assert units(read("2025: Трибунаторы 165, Пираты 65")) == ["tribunators-new", "tortuga-pirates"]


@pytest.mark.parametrize(
    "text",
    ["без локуста", "локуст или хеликс", "локуста убрал", "~~Локуст~~", "Локуст 2-3", "Алексей"],
)
def test_a_unit_that_may_not_be_meant_is_asked_about(text):
    doubtful = read(f"Раптор\n{text}", Defaults(edition="2025")).readings[1]
    assert (doubtful.taken, len(doubtful.candidates), bool(doubtful.hint)) == (None, 1, True)


@pytest.mark.parametrize(
    ("text", "doubtful"),
    [
        ("Раптор/Локуст\nХеликс", ["Раптор", "Локуст"]),
        ("Раптор -> Локуст", ["Раптор", "Локуст"]),
        ("Раптор / Локуст / Хеликс", []),
        ("❌ Раптор\n✅ Локуст", ["❌ Раптор"]),
        ("Hunter: 2 raptors", ["Hunter"]),
        ("Торнадо\nПротекторат 500\nВаран", ["Торнадо"]),
        ("Локуст\nпилот: трибунаторы\nТрибунаторы", ["трибунаторы"]),
    ],
)
def test_a_name_in_another_role_is_asked_about(text, doubtful):
    assert asked(read(text)) == doubtful


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Раптор, Локуст 1 пушка", "пушка"),
        ("Раптор, но покрашено 2\nЛокуст", "но покрашено 2"),
        ("Раптор и локуст: https://club.example/r/0123456789abcdef/", "The link was not opened"),
    ],
)
def test_what_cannot_be_placed_is_a_warning(text, note):
    found = read(text)
    assert (units(found), found.notes[0].startswith(note)) == (["raptor", "locust"], True)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("(раптор + локуст) х2", "локуст → х2"),
        ("2х (раптор + локуст)", "раптор → 2х"),
        ("3-4. Саламандра", "3-4"),
    ],
)
def test_a_number_that_is_not_one_names_own_is_shown_and_asked_about(text, note):
    found = read(text)
    assert (any(each.taken for each in found.readings), found.notes) == (False, (note,))


@pytest.mark.parametrize(
    "text",
    [
        "На 1000: 2 раптора",
        "Полярис 2005 / 1000\nРаптор х2\n120 всего",
        "2 раптора, играем на 1000",
        "Полярис на 1к: 2 раптора",
        "Лимит 1000\nРаптор\t2\t120\nВсего\t2\t120",
    ],
)
def test_a_limit_and_a_total_are_found(text):
    found = read(text)
    assert (units(found), found.armies[0].budget) == (["raptor"] * 2, 1000)
    assert (found.notes, found.stated_total) == ((), None)


@pytest.mark.parametrize("text", ["Раптор №1 (70)", "Раптор (1 за 70)"])
def test_a_cost_is_its_units_own(text):
    found = read(f"2005\n{text}\nЛокуст")
    assert ([each.stated for each in found.readings], found.notes) == ([70, None], ())


def test_three_letters_of_one_word_are_no_certain_name():
    assert asked(read("Раптор, inf")) == ["inf"]


@pytest.mark.parametrize(
    "words", ["Жду критики", "Всем привет!", "Что думаете?", "Удачи на турнире"]
)
def test_talk_is_shown_and_is_no_unit(words):
    found = read(f"Раптор х2\n{words}")
    assert (units(found), asked(found)) == (["raptor"] * 2, [])
    assert [*found.notes, *found.talk] == [words.strip("!?")]


@pytest.mark.parametrize(
    "line", ["Громилы 3", "3 громилы", "Громилы х3 по 85", "я беру трёх громил"]
)
def test_a_unit_chosen_for_an_unknown_line_keeps_its_count(line):
    assert units(read(f"Локуст\n{line}", answers={1: Answer("raptor")})) == [
        "locust",
        *["raptor"] * 3,
    ]


def test_a_unit_of_another_edition_is_said_to_be_that():
    [reading] = read("Гарм", OLD).readings
    assert (reading.candidates, reading.known_in) == ((), ("2025 · Star System",))


@pytest.mark.parametrize(
    ("text", "usual", "edition"),
    [
        ("Раптор, Спайдер, Громилы", "2025", "2025"),
        ("Раптор, Спайдер, Громилы", None, "2005"),
        ("Раптор, Спайдер, Громилы", "2002", "2005"),
        ("Миномёт", "2002", "2002"),
        ("Раптор 60, Громилы", "2025", "2005"),
        ("Раптор 190, Громилы", "2005", "2025"),
        ("Раптор, Спайдер, Громилы 85\nИтого 515", "2005", "2025"),
        ("Линейная КП(Т), Раптор, Громилы", "2005", "2025"),
    ],
)
def test_the_usual_edition_wins_a_tie_and_evidence_beats_it(text, usual, edition):
    assert read(text, Defaults(usual_edition=usual)).armies[0].edition == edition


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Полярис 500\nРаптор\nНаёмники:\nКосари", [("", "polaris", 500, 2)]),
        (
            "Протекторат 700\nРутения:\nОпричники\nПротекторат:\nВаран",
            [("", "protectorate", 700, 2)],
        ),
        ("Полярис\nРаптор\nиграю против Протектората", [("", "polaris", None, 1)]),
        (
            "Полярис\nРаптор\nПротекторат\nВаран",
            [("", "polaris", None, 1), ("", "protectorate", None, 1)],
        ),
        (
            "Полярис 300: Раптор\nНаёмники 300: Косари",
            [("", "polaris", 300, 1), ("", "mercenaries", 300, 1)],
        ),
        (
            "Полярис 300\nСписок 1: Раптор\nСписок 2: Косари",
            [("Список 1", "polaris", 300, 1), ("Список 2", "polaris", 300, 1)],
        ),
        ("Полярис 1000\nРаптор\nНаёмники 300\nКосари х5", [("", "polaris", 1000, 6)]),
        ("Полярис\nНа 300: Раптор\nНа 500: Косари", [("", "polaris", n, 1) for n in (300, 500)]),
        (
            "Полярис: Раптор\nПротекторат: Варан\nиграем по 350",
            [("", "polaris", 350, 1), ("", "protectorate", 350, 1)],
        ),
        ("Раптор\nИтого 60\n\nЛокуст\nИтого 90", [("", "polaris", None, 1)] * 2),
        ("Пехота\nТрибунаторы\nИтого 140\n\nТехника\nРаптор\nИтого 60", [("", "polaris", None, 2)]),
        ("Армия Торнадо\nПротекторат 500\nВаран", [("Армия Торнадо", "protectorate", 500, 1)]),
        ("Стая рапторов\nПолярис 300\nЛокуст", [("Стая рапторов", "polaris", 300, 1)]),
    ],
)
def test_where_one_army_ends(text, expected):
    found = [(x.name, x.faction.id, x.budget, len(x.entries)) for x in read(text).armies]
    assert found == expected
