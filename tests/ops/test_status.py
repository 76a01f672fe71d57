import re
from importlib import metadata

import pytest
from django.contrib import admin
from django.contrib.auth.hashers import make_password
from django.test import Client
from django.utils import timezone, translation

from armybuilder.ops import daily_backups, storage
from tests.factories import PlayerFactory, RosterFactory
from tests.helpers import parsed, words

RUSSIAN = {"Accept-Language": "ru"}


@pytest.fixture
def operator(db, settings, tmp_path, monkeypatch):
    settings.BACKUP_DIR = tmp_path / "backups"
    monkeypatch.setattr(daily_backups, "failure", None)
    client = Client()
    client.force_login(PlayerFactory(guest_key=None, is_staff=True, is_superuser=True))
    return client


def facts(page):
    rows = parsed(page).select(".status tr")
    return {row.th.text: " ".join(row.td.text.split()) for row in rows}


def warnings(page):
    return [" ".join(each.text.split()) for each in parsed(page).select(".messagelist li")]


def test_it_is_for_operators(client, player):
    assert client.get("/admin/").status_code == 302


def test_an_operator_signs_in_with_their_name_in_any_case(client, db):
    for name, is_staff in (("Гость", False), ("Хозяин", True)):
        PlayerFactory(username=name, guest_key=None, is_staff=is_staff, password=make_password("p"))
        answer = client.post("/admin/login/", {"username": name.lower(), "password": "p"})
        assert answer.status_code == (302 if is_staff else 200)


def test_it_counts_what_the_site_holds(operator, player, settings):
    RosterFactory.create_batch(2, owner=player, units=["raptor"])
    RosterFactory(owner=player, units=["raptor"], deleted_at=timezone.now())
    assert facts(operator.get("/admin/"))["Last backup"].startswith("None yet.")
    settings.BACKUP_DIR.mkdir()
    (settings.BACKUP_DIR / daily_backups.NAME.format("2026-01-01")).write_bytes(bytes(2048))
    shown = facts(operator.get("/admin/"))
    counts = [shown[name] for name in ("Accounts", "Guests", "Armies", "Waiting suggestions")]
    assert counts == ["1", "1", "2", "0"]
    assert shown["Version"] == metadata.version("bronepekhota-armybuilder")
    assert f"{timezone.now().year}" in shown["Last backup"]
    assert "Kept: 1 (2.0 KB)" in shown["Backups"]
    assert re.fullmatch(r"(SQLite|PostgreSQL), [\d.]+ [KM]B", shown["Database"])


def test_it_says_when_backups_are_off(operator, settings):
    settings.AUTO_BACKUP = False
    assert "switched off" in facts(operator.get("/admin/"))["Last backup"]


def test_it_says_why_a_backup_failed_in_the_readers_language(operator, monkeypatch):
    RosterFactory(units=["raptor"])
    monkeypatch.setattr(storage, "free_and_total", lambda _: (1 << 20, 1 << 30))
    with pytest.raises(Exception, match="too little"):
        daily_backups.back_up_if_due()
    failure, disk, *_ = warnings(operator.get("/admin/", headers=RUSSIAN))
    assert "не сделана. Для неё слишком мало свободного места." in failure
    assert disk.startswith("Место на диске кончается")


def test_it_names_a_folder_that_cannot_be_written(operator, settings, tmp_path):
    RosterFactory(units=["raptor"])
    (tmp_path / "file").touch()
    settings.BACKUP_DIR = tmp_path / "file" / "backups"
    with pytest.raises(NotADirectoryError):
        daily_backups.back_up_if_due()
    assert "The folder cannot be written to" in warnings(operator.get("/admin/"))[0]


def test_it_has_every_warning_of_the_deploy_check(operator, settings):
    settings.X_FRAME_OPTIONS = "SAMEORIGIN"
    no_https, other = warnings(operator.get("/admin/", headers=RUSSIAN))
    assert no_https.startswith("Сайт работает без HTTPS")
    assert re.findall(r"W\d+", no_https) == ["W004", "W008", "W012", "W016"]
    assert other.endswith("(security.W019)")


def test_every_name_in_the_admin_is_in_russian(operator):
    for app in operator.get("/admin/").context["app_list"]:
        for model in (each["model"] for each in app["models"]):
            if not model.__module__.startswith("armybuilder."):
                continue
            model_admin, meta = admin.site.get_model_admin(model), model._meta
            fields = [each for each in meta.fields if each.name in model_admin.list_display]
            names = [
                app["name"],
                meta.verbose_name_plural,
                *(x.verbose_name for x in [meta, *fields]),
            ]
            with translation.override("ru"):
                assert [str(name) for name in names if str(name).isascii()] == []


def test_the_admins_sentences_suit_a_feminine_noun(operator):
    page = f"/admin/rosters/roster/{RosterFactory(name='Дозор').pk}/"
    assert "Правка: армия" in words(operator.get(f"{page}change/", headers=RUSSIAN))
    done = operator.post(f"{page}delete/", {"post": "yes"}, headers=RUSSIAN, follow=True)
    assert warnings(done) == ["Удалено: армия «Дозор»."]
