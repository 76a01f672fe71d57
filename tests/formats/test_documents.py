import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.formats import archives, detect, documents
from armybuilder.formats.documents import Unreadable, count_values, decode, parse_json
from tests import uploads

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1251"]
TEXTS = ["", "Я", "Да", "Лёд", "ёж", "Raptor", "2 x Раптор", "«Т-Рэкс» №1", "coding: cp1251 Ёж"]
ROSTER = {
    "format": "bronepekhota-roster",
    "version": 1,
    "name": "«Ёж» №1",
    "edition": "2005",
    "faction": "polaris",
    "entries": [{"unit": "raptor"}],
}


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", TEXTS)
def test_a_short_text_is_read_in_every_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


@given(
    st.lists(st.from_regex(r"[А-ЯЁ]?[а-яё]{3,9}( [0-9a-z]{1,6})?", fullmatch=True), min_size=1),
    st.sampled_from(ENCODINGS),
)
def test_russian_lines_are_read_in_every_encoding(lines, encoding):
    assert decode("\n".join(lines).encode(encoding)) == "\n".join(lines)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_are_read_with_any_end(end):
    [army] = detect.read(end.join(["Полярис", "Раптор", "Трибунаторы"]).encode("cp1251")).armies
    assert len(army.entries) == 2


def test_big_endian_with_a_mark():
    assert decode("\ufeffРаптор".encode("utf-16-be")) == "Раптор"


@given(st.text(st.characters(exclude_categories=["C"])))
def test_any_script_is_read_from_utf8(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "wrap",
    [bytes, lambda x: archives.zipped([("all.json", x)]), lambda x: archives.zipped_parts([x])],
    ids=["bare", "zipped", "parts"],
)
def test_json_keeps_its_names_however_it_comes(wrap, encoding):
    document = {"format": "bronepekhota-collection", "version": 1, "rosters": [ROSTER]}
    [army] = detect.read(wrap(json.dumps(document, ensure_ascii=False).encode(encoding))).armies
    assert army.name == ROSTER["name"]


@pytest.mark.parametrize(
    "data",
    [
        uploads.picture("PNG", 0.01),
        uploads.picture("JPEG", 0.01),
        b"%PDF-1.4\n1 0 obj\n",
        bytes(64),
        b"\x98",
        "text".encode("utf-32"),
        "Раптор x2".encode("utf-16-le"),
    ],
    ids=["png", "jpeg", "pdf", "zeros", "in no encoding", "utf-32", "utf-16 with no mark"],
)
def test_anything_else_is_refused_with_the_way_out(data):
    with pytest.raises(Unreadable, match=r"not a text file.*Save it as UTF-8"):
        decode(data)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("[1,2,3]", 2 + 2),
        ('{"a":"b"}', 2),
        ('"\\"b\\""', 2 + 2),
        (f'"{"ж" * 94}"', 6),
    ],
)
def test_values_are_counted_as_the_manual_says(text, count):
    assert count_values(text) == count


def test_the_cap_is_the_last_count_that_is_read(monkeypatch):
    monkeypatch.setattr(documents, "MOST_VALUES", 4)
    assert parse_json("[1,2,3]") == [1, 2, 3]
    with pytest.raises(Unreadable, match="too many values"):
        parse_json("[1,2,3,4]")


@pytest.mark.parametrize("shape", ['["%s"]', '{"%s":1}'])
def test_only_an_ascii_string_may_be_of_any_length(shape):
    picture, words = "data:image/png;base64," + "A" * (4 << 20), "ж" * (1 << 20)
    for string in (picture, words):
        assert list(parse_json(shape % string)) == [string]
    with pytest.raises(Unreadable, match="One value in the file is over the limit of 1 MB"):
        parse_json(shape % f"{words}ж")


def test_keys_count_only_if_they_differ(monkeypatch):
    monkeypatch.setattr(documents, "MOST_KEYS", 2)
    assert len(parse_json('[{"a":"x","b":"y"},{"a":"z","b":"w"}]')) == 2
    with pytest.raises(Unreadable, match="too many values"):
        parse_json('[{"a":"x"},{"b" :"y"},{"c":"z"}]')
