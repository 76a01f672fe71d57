import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.cells import Roll
from rules.dice import Dice
from tests import strategies


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Д6+2", "D6+2"),
        ("d6 + 2", "D6+2"),
        ("2 Д12", "2D12"),
        ("2к6", "2D6"),
        ("D6-1", "D6-1"),
        ("1d6 − 1", "D6-1"),
        ("—", None),
        ("-", None),
    ],
)
def test_dice_are_taken_as_people_type_them(typed, meant):
    assert Roll().read(typed) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("21D6", "20 dice"),
        ("0D6", "20 dice"),
        ("D101", "100 faces"),
        ("D6+100", "99"),
        ("6", "not a roll"),
    ],
)
def test_bad_dice_name_the_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        Dice.parse(typed)


@given(strategies.dice, st.sampled_from("DdДдКк"), st.sampled_from(["", " ", "\xa0"]))
def test_any_spelling_reads_back(dice, letter, gap):
    typed = dice.as_power().replace("D", gap + letter + gap).replace("+", f"{gap}+{gap}")
    assert Dice.parse(typed) == dice


@given(st.text("0123456789dд+- x", max_size=8))
def test_any_text_is_dice_or_a_clear_refusal(text):
    try:
        dice = Dice.parse(text)
    except ValueError:
        return
    assert Dice.parse(str(dice)) == dice
