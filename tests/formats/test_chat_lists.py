"""Lists as club players write them."""

import pytest

from armybuilder.formats.documents import Unreadable
from armybuilder.formats.results import Defaults
from armybuilder.formats.typed_list import read
from rules.evaluation import evaluate
from tests.formats.test_typed_list import units
from tests.helpers import cases

STAR_SYSTEM = [case for case in cases("chat-lists.json") if case.get("edition") == "2025"]


@pytest.mark.parametrize("case", STAR_SYSTEM, ids=lambda case: case["text"][:30])
def test_recorded_lists(case):
    found = read(case["text"])
    result = evaluate(found.armies[0])
    asked = [reading.typed for reading in found.readings if not reading.taken]
    assert asked == ([case["ask"]] if "ask" in case else [])
    assert result.army.edition == case.get("edition", "2005")
    assert result.army.budget == case.get("budget", result.army.budget)
    assert result.total == case.get("total", result.total)
    assert units(found) == case.get("units", units(found))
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
    ],
)
def test_names(text, slug):
    found = read(text, Defaults(edition="2025"))
    assert all(reading.taken for reading in found.readings)
    assert units(found)[-1] == slug


@pytest.mark.parametrize(
    "text", ["КП", "Империя: КП", "Империя: Тяжёлая КП(Л)", "Локуст-М, Раптор", "Трибунаторы"]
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
