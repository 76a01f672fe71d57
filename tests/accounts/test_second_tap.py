from concurrent.futures import ThreadPoolExecutor

from tests.helpers import words
from tests.servers import Server
from tests.web import WebPlayer

FORM = {"username": "wolf", "password1": "correct horse 42", "password2": "correct horse 42"}


def test_the_same_name_and_password_sign_in_and_another_password_does_not(client, stranger, db):
    client.post("/account/sign-up/", FORM)
    other = FORM | dict.fromkeys(["password1", "password2"], "another horse 43")
    assert "already exists" in words(stranger.post("/account/sign-up/", other))
    assert stranger.post("/account/sign-up/", FORM).url == "/armies/"
    assert "wolf" in words(stranger.get("/account/"))


def test_two_sign_ups_at_once_both_reach_the_guests_armies(tmp_path):
    server = Server(tmp_path / "data")
    try:
        guest = WebPlayer(server)
        army = guest.start("Tribunators")
        taps = [WebPlayer(server, guest.cookies) for _ in range(2)]
        with ThreadPoolExecutor() as pool:
            answers = list(pool.map(lambda tap: tap.post("/account/sign-up/", **FORM), taps))
        assert [answer.status for answer in answers] == [302, 302]
        assert [tap.get(army).status for tap in taps] == [200, 200]
    finally:
        server.stop()
