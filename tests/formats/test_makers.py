"""The marks and digits that choose between 2025 cards of one squad."""

import pytest
from django.utils import translation

from armybuilder.formats.bundled import bundle
from armybuilder.formats.results import Defaults
from armybuilder.formats.typed_list import read, write, write_line
from rules.evaluation import evaluate
from tests.helpers import army


def units(text):
    found = read(text, Defaults(edition="2025"))
    assert all(reading.certain for reading in found.readings), text
    return [entry.statlist.id for entry in found.armies[0].entries]


@pytest.mark.parametrize(
    ("text", "slug", "count"),
    [
        ("Хирдманы", "hirdmen", 1),
        ("Хирдманы 1", "hirdmen-1", 1),
        ("Хирдманы 2", "hirdmen", 1),
        ("хирдманы1", "hirdmen-1", 1),
        ("Хирдманы 1*2", "hirdmen-1", 2),
        ("Хирдманы 1 х3", "hirdmen-1", 3),
        ("2 Хирдманы 1", "hirdmen-1", 2),
        ("Хирдманы 1 - 100", "hirdmen-1", 1),
        ("Хирдманы 3", "hirdmen", 3),
        ("Хирдманы*1", "hirdmen", 1),
        ("Хирдманы*2", "hirdmen", 2),
        ("Хирдманы - 2", "hirdmen", 2),
        ("Хирдманы (2)", "hirdmen", 2),
        ("Хирдманы 2 шт", "hirdmen", 2),
        ("Хирдманов 2", "hirdmen", 2),
        ("Хирдманы 2 - 200", "hirdmen", 2),
        ("Хирдманы 2 (200)", "hirdmen", 2),
        ("Хирдманы 2 - 100", "hirdmen", 1),
        ("Киберпехота (Л1)", "cyber-infantry-fox-3", 1),
        ("Лёгкий штурмовой десант (Л1)", "light-assault-troopers-fox-4", 1),
        ("Рутенийская гвардия (Л1)", "ruthenian-guard-l", 1),
        ("2 хирдмана", "hirdmen", 2),
        ("Империя: Тяжёлая КП", "heavy-clone-infantry", 1),
        ("Империя: Тяжёлая КП(Т)", "heavy-clone-infantry", 1),
        ("Империя: Тяжёлая КП(Л)", "heavy-clone-infantry-l", 1),
        ("Империя: тяжелая кп л", "heavy-clone-infantry-l", 1),
        ("Империя: Тяжёлая КП Л 2", "heavy-clone-infantry-l", 2),
        ("Протекторат: линейная КП(Л)", "line-cyber-infantry", 1),
        ("Рутенийская гвардия", "ruthenian-guard", 1),
        ("Режимная", "security-clone-infantry", 1),
        ("Усиленная режимная", "reinforced-security-clone-infantry", 1),
        ("Трибунаторы (Т)*2", "tribunators-old", 2),
        ("Трибунаторы (Л)*2", "tribunators-l1", 2),
        ("Трибунаторы (Л) 2", "tribunators-l1", 2),
        ("Трибунаторы (Л2)", "tribunators-l2", 1),
        ("трибунаторы Л2 х2", "tribunators-l2", 2),
        ("Штурм спецназ (Л)", "assault-special-forces-l1", 1),
        ("Локуст", "locust", 1),
        ("Локуст-М", "locust-m", 1),
        ("Локуст М 2", "locust-m", 2),
        ("Хеликс", "helix", 1),
        ("Хеликс (ремонтный)", "repair-helix", 1),
        ("Т600 x2", "t-600", 2),
    ],
)
def test_a_mark_or_digit_chooses_the_card_and_a_count_stays_a_count(text, slug, count):
    assert units(text) == [slug] * count


@pytest.mark.slow
def test_every_name_and_alias_means_its_card():
    for card in bundle().cards("2025"):
        for name in (card.name.ru, card.name.en, *card.aliases):
            assert units(f"{name}, {name} x2") == [card.id] * 3, name


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("written", [write, write_line])
def test_the_new_cards_come_back_from_their_own_text(language, written):
    slugs = ["hirdmen-1", "hirdmen", "tribunators-l1", "tribunators-l2", "locust-m"]
    for fielded in (slugs, sorted(slugs * 2)):
        with translation.override(language):
            assert units(written(evaluate(army(*fielded, edition="2025")))) == fielded


def test_a_list_of_wolves_is_a_legal_650():
    text = "Волки 700, скидка на технику 30%\nХирдманы 1, Хирдманы 2, Хускарлы, Гарм, Ингольв"
    result = evaluate(read(text).armies[0])
    assert (result.total, result.problems) == (650, ())


def test_a_probable_name_is_suggested_and_an_unrecorded_one_explained():
    probable, unrecorded = read("Империя, 2025\nАрбитры*2, Шахматисты 90").readings
    assert ([x.key for x in probable.candidates], probable.taken) == (["tribunators-new"], None)
    assert "by its price alone" in probable.hint
    assert "nobody has recorded" in unrecorded.hint


@pytest.mark.parametrize("both", ["Хирдманы 1 и 2", "хирдманы 1, 2", "Hirdmen 1 and 2"])
def test_two_digits_are_the_two_cards(both):
    assert units(f"{both}, Гарм") == ["hirdmen-1", "hirdmen", "garm"]


def test_an_unrecorded_card_is_explained_in_a_list_that_names_no_edition():
    assert "this 2025 card" in read("Империя 700\nЛинейная КП, Раптор, ЛНТ 90").readings[2].hint


@pytest.mark.parametrize(
    ("query", "slug"),
    [
        ("Тяжёлая клон-пехота (Л)", "heavy-clone-infantry-l"),
        ("Регуляры Велиан (Т)", "velian-regulars"),
    ],
)
def test_a_search_heeds_the_makers_mark(query, slug):
    assert [card.id for card in bundle().cards("2025") if card.matches(query)] == [slug]
