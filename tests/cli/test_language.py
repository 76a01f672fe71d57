import pytest

from armybuilder import terminal
from tests.servers import run_command

RUSSIAN = {"LC_ALL": "", "LANGUAGE": "ru"}


@pytest.mark.parametrize(
    ("variables", "system", "expected"),
    [
        ({"LANG": "ru_RU.UTF-8"}, None, "ru"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "ru:en"}, None, "ru"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "C.UTF-8"}, None, "en"),
        ({"LANG": "de_DE.UTF-8"}, None, "en"),
        ({}, "Russian_Russia", "ru"),  # as Windows names it
        ({}, None, "en"),
    ],
)
def test_the_language_is_the_systems(monkeypatch, variables, system, expected):
    for name in ("LC_ALL", "LANGUAGE", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setattr(terminal.locale, "getlocale", lambda: (system, None))
    assert terminal.language() == expected


@pytest.mark.slow
def test_help_is_in_russian(tmp_path):
    assert "восстановить сайт из копии" in run_command(tmp_path, "--help", **RUSSIAN).stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("ARMYBUILDER_AUTO_BACKUP", "off", "Укажите 1, чтобы включить, или 0"),
        ("ARMYBUILDER_LOCK_WAIT", "15s", "Введите целое число"),
        ("ARMYBUILDER_EDITION", "2024", "Возможные значения: 2025"),
        ("ARMYBUILDER_PUBLIC_URL", "army.example.org", "https://army.example.org"),
        ("DATABASE_URL", "mysql://db", "должен выглядеть так"),
    ],
)
def test_a_wrong_setting_gets_one_line_in_russian(tmp_path, name, value, cause):
    done = run_command(tmp_path, "--no-browser", "--port", 0, **RUSSIAN, **{name: value})
    [line] = done.stderr.splitlines()
    assert (done.returncode, name in line, cause in line) == (1, True, True)
