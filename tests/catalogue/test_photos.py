import io

import pdfplumber
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from armybuilder.accounts import ownership
from armybuilder.catalogue import photos
from armybuilder.catalogue.models import Photo
from armybuilder.formats import pictures
from armybuilder.formats.documents import Unreadable
from armybuilder.rosters.writer import lifecycle
from tests.exchange.test_importing import bring_in
from tests.factories import BattleFactory, RosterFactory, statlist_row
from tests.helpers import edit, parsed, words


def jpeg(size=(1200, 800), **exif):
    tags = Image.Exif()
    tags.update({0x0112: exif.get("orientation", 1), 0x010F: "A phone's maker"})
    Image.new("RGB", size, "red").save(file := io.BytesIO(), "JPEG", exif=tags, comment="home")
    return file.getvalue()


def upload(client, data, unit="raptor"):
    file = SimpleUploadedFile("a.jpg", data)
    return client.post(f"/photos/{statlist_row(unit).pk}/", {"photo": file}, follow=True)


@pytest.fixture
def roster(client, player):
    upload(client, jpeg())
    return RosterFactory(owner=player, units=["tribunators", "raptor"], share_token="link")


def test_it_is_turned_upright_shrunk_and_stripped():
    picture = pictures.read(jpeg(orientation=6))
    assert [Image.open(io.BytesIO(x)).size for x in vars(picture).values()] == [
        (96, 96),
        (400, 600),
    ]
    assert b"maker" not in picture.card
    assert b"home" not in picture.card


def test_what_is_no_picture_or_too_large_is_refused(client, player):
    assert "not a picture" in words(upload(client, b"<svg/>"))
    assert "not a picture" in words(upload(client, jpeg()[:700]))
    Image.new("1", (8000, 7000)).save(huge := io.BytesIO(), "PNG")
    assert "13 megapixels" in words(upload(client, huge.getvalue()))
    with pytest.raises(Unreadable, match="15 MB"):
        pictures.read(jpeg() + bytes(15 << 20))
    assert not Photo.objects.exists()


def test_there_is_a_limit_to_their_number(client, roster, monkeypatch):
    monkeypatch.setattr("armybuilder.catalogue.quotas.PHOTOS.most", 1)
    assert "at most 1 photos" in words(upload(client, jpeg(), "locust"))
    assert "at most" not in words(upload(client, jpeg()))


def test_others_see_it_only_through_a_link_that_shows_the_unit(client, stranger, roster):
    address = parsed(stranger.get("/r/link/")).select_one(".card-photo")["src"]
    assert stranger.get(address)["Content-Type"] == "image/jpeg"
    assert stranger.get(address.removeprefix("/r/link")).status_code == 404
    edit(client, roster, "remove", entry="e2")
    assert stranger.get(address).status_code == 404
    edit(client, roster, "undo")
    lifecycle.revoke(roster)
    assert stranger.get(address).status_code == 404


def test_it_is_in_the_list_the_pdf_and_the_opponents_battle(client, stranger, roster):
    thumb = parsed(client.get(roster.get_absolute_url())).select_one("#entries .thumb")
    assert client.get(thumb["src"]).status_code == 200
    with pdfplumber.open(io.BytesIO(stranger.get("/r/link/print.pdf").content)) as pdf:
        assert pdf.images
    theirs = RosterFactory(owner=stranger.player, units=["tribunators"])
    page = stranger.get(BattleFactory(roster=roster, opponent=theirs).get_absolute_url())
    assert stranger.get(parsed(page).select_one(".thumb")["src"]).status_code == 200


def test_the_owner_removes_it(client, roster):
    client.post(f"/photos/{statlist_row('raptor').pk}/", {"remove": ""})
    assert not Photo.objects.exists()


def test_it_travels_in_download_everything_and_into_an_account(client, player, stranger, roster):
    for _ in range(2):
        bring_in(stranger, client.get("/everything.json").content)
    assert list(photos.links(stranger.player.pk)) == ["raptor"]
    ownership.merge(stranger.player, player)
    assert player.photos.count() == 1
