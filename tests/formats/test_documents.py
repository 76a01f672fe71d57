import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.formats.documents import Unreadable, decode

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"]
TEXTS = ["", "Я", "Да", "Её", "Лёд", "ёж", "Raptor", "2 x Раптор", "«Т-Рэкс» №1"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", TEXTS)
def test_a_short_text_is_read_in_every_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


@given(
    st.lists(st.from_regex(r"[А-ЯЁ]?[а-яё]{3,9}( [0-9a-z]{1,6})?", fullmatch=True), min_size=1),
    st.sampled_from(ENCODINGS),
    st.sampled_from(["\n", "\r\n"]),
)
def test_lines_are_read_with_either_end(lines, encoding, end):
    assert decode((end.join(lines) + end).encode(encoding)) == "\n".join(lines) + "\n"


def test_big_endian_with_a_mark():
    assert decode("\ufeffРаптор".encode("utf-16-be")) == "Раптор"


@given(st.text(st.characters(exclude_categories=["C"])))
def test_any_script_is_read_from_utf8(text):
    assert decode(f"a{text}".encode()) == f"a{text}"


@pytest.mark.parametrize("text", ["Трибунаторы — 2", "Raptor «Ёж» 🙂", "\ufeffДа"])
def test_cut_utf8_never_becomes_mojibake(text):
    data = text.encode()
    for end in range(2, len(data)):
        if data[end] & 0xC0 == 0x80:
            with pytest.raises(Unreadable, match="cut short"):
                decode(data[:end])


def test_utf8_that_lost_its_first_byte_is_refused():
    with pytest.raises(Unreadable, match="damaged"):
        decode("Трибунаторы".encode()[1:])


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n",
        b"%PDF-1.4\n1 0 obj\n",
        b"PK\x03\x04\x14\x00",
        bytes(64),
        "text".encode("utf-32"),
        *(random.Random(seed).randbytes(64 << seed) for seed in range(10)),
    ],
    ids=len,
)
def test_binary_data_is_refused(data):
    with pytest.raises(Unreadable, match="This is not a text file"):
        decode(data)
