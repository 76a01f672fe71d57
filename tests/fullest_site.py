"""The fullest armies, pack, tournaments and league, put into a real server through its pages."""

import io
import json
import secrets
from urllib.parse import urlsplit

from bs4 import BeautifulSoup
from PIL import Image

from armybuilder.tournaments.results import MOST_POINTS, POINT_FIELDS
from rules import limits
from rules.editions import EDITIONS
from tests.curating import fields_of
from tests.fullest import wide
from tests.fullest_editions import NOTE, army_file, pack_file, unfinished_army_file
from tests.web import WebPlayer


class Visitor(WebPlayer):
    """Whose every form must be accepted."""

    def send(self, *request, **headers):
        self.connection.close()  # the server may have closed an idle one
        return super().send(*request, **headers)

    def submit(self, path, **fields):
        """Gives the path that it leads to."""
        answer = self.upload(path, once=secrets.token_hex(16), **fields)
        assert answer.status == 302, (path, answer.status, _errors_in(answer))
        return urlsplit(answer.headers["Location"]).path

    def find(self, path, selector, attribute="value"):
        html = BeautifulSoup(self.get(path).text, "html.parser")
        return [each[attribute] for each in html.select(selector)]

    def link(self, path, selector):
        """The path in a box to copy."""
        return urlsplit(self.find(path, selector)[0]).path

    def cookies_for(self, url):
        """With these, a browser is this visitor."""
        return [{"name": k, "value": v, "url": url} for k, v in self.cookies.items() if v]

    def import_file(self, document):
        return self.submit("/import/", file=json.dumps(document).encode(), confirm="1")


def _errors_in(answer):
    html = BeautifulSoup(answer.text, "html.parser")
    return [each.text for each in html.select("main :is(.error, .field-error)")]


class FullestSite:
    """`people` and `paths` are by name; `paths_in` has more paths for each edition."""

    def __init__(self, server):
        self.people = {who: Visitor(server) for who in ("owner", "player", "member", "stranger")}
        self.owner, self.player = self.people["owner"], self.people["player"]
        self.paths = self._pack()
        self.paths_in = {edition: self._army(edition) for edition in EDITIONS}
        self.owner.import_file(pack_file(corrected=True))
        self.player_army = self.player.import_file(army_file("2005"))
        self._fill_my_armies()
        self.paths |= self._battles() | self._entering() | self._running() | self._finished()
        self.paths |= self._league()
        server.appoint_curator(self._sign_up())
        self.paths |= self._suggestions()
        for person in self.people.values():
            person.get("/armies/")  # which shows, and so ends, the notices

    def path(self, address, edition="2005"):
        """An address with its {names} filled in."""
        if maker := {"{device_link}": "owner", "{members_device_link}": "member"}.get(address):
            return self.people[maker].submit("/account/link/")  # anew, as it soon expires
        pack = self.paths["pack"].split("/")[2]
        units = {kind: f"{pack}/{kind}" for kind in ("squad", "vehicle")}
        return address.format(edition=edition, **self.paths, **self.paths_in[edition], **units)

    def _pack(self):
        self.owner.import_file(pack_file())
        pack = self.owner.find("/packs/", "main a.row", "href")[0]
        self.owner.submit(f"{pack}share/")
        self.owner.submit(f"{pack}editors/invite/")
        return {
            "pack": pack,
            "shared_pack": self.owner.link(pack, "#sharing input[readonly]"),
            "co_edit": self.owner.link(pack, "#edit-link"),
        }

    def _army(self, edition):
        owner = self.owner
        army = owner.import_file(army_file(edition))
        for action in ("share", "freeze"):
            owner.submit(f"{army}{action}/")
        squad = f"{self.paths['pack']}{edition}/squad/"
        Image.new("RGB", (300, 300), "olive").save(photo := io.BytesIO(), "JPEG")
        owner.submit(owner.find(squad, "[action^='/photos/']", "action")[0], photo=photo.getvalue())
        return {
            "army": army,
            "key": army.split("/")[2],
            "unfinished": owner.import_file(unfinished_army_file(edition)),
            "shared": owner.link(f"{army}share/", "#share-link"),
            "frozen": owner.link(f"{army}share/", "#frozen input[readonly]"),
        }

    def _fill_my_armies(self):
        """To ten, with one more that is deleted, and the frozen link that outlives it."""
        for _variant in range(5):
            copy = self.owner.submit(f"{self.paths_in['2005']['unfinished']}variant/")
        for action in ("freeze", "delete"):
            self.owner.submit(f"{copy}{action}/")

    def _battles(self):
        battle = self.owner.submit(f"{self.paths_in['2005']['army']}battle/")
        first_game = self.owner.submit("/first-game/")
        link = "input[value*='/b/']"
        return {
            "invitation": self.owner.link(battle, link),
            "invitation_to_a_side": self.owner.link(first_game, link),
        }

    def _tournament(self, players, **settings):
        """Its organiser's page and its public one. `player` has entered, with a list."""
        owner = self.owner
        desk = owner.submit("/tournaments/", name=wide("cup"))
        owner.submit(
            desk,
            do="settings",
            name=wide("cup"),
            date="2999-09-30",
            deadline="2999-09-30T10:00",
            edition="2005",
            budget=limits.BUDGET,
            vehicle_discount=limits.DISCOUNT,
            rounds=limits.ROUNDS,
            pack=self.paths["pack"].split("/")[2],
            note=NOTE,
            **settings,
        )
        public = owner.link(desk, "#tournament-link")
        self.player.submit(public, do="enter", player=wide("player"))
        self.player.submit(public, do="hand-in", army=self.player_army.split("/")[2])
        owner.submit(desk, do="add-many", names="\n".join(wide(str(n)) for n in range(1, players)))
        return desk, public

    def _pair(self, desk, number):
        """Gives the games' keys."""
        self.owner.submit(desk, do="pair", round=number)
        forms = self.owner.find(desk, "#pairings form[id^=winner-]", "id")
        return [each.removeprefix("winner-") for each in forms]

    def _score(self, desk, games):
        points = dict.fromkeys(POINT_FIELDS, MOST_POINTS)
        for game in games:
            self.owner.submit(desk, do="result", game=game, named_winner="a", **points)

    def _entering(self):
        desk, public = self._tournament(players=20, list_per_round="on")
        entrants = self.owner.find(desk, ".entrants .who", "href")
        pages = {x: self.owner.find(x, "a[href*='/lists/']", "href") for x in entrants}
        entrant = next(page for page, lists in pages.items() if lists)
        return {
            "entering_desk": desk,
            "entering": public,
            "entrant": entrant,
            "handed_list": pages[entrant][0],
            "helper_link": self.owner.link(desk, "#helper-link"),
            "entry_link": self.owner.link(entrant, "#entry-link"),
        }

    def _running(self):
        """In round 3, after byes; with a clock, a result, a report and a player who has left."""
        desk, public = self._tournament(players=21)
        for number in (1, 2):
            self._score(desk, self._pair(desk, number))
        self.owner.submit(desk, do="add", player=wide("late"))  # so that `player` has no bye
        games = self._pair(desk, 3)
        plan = {"mission": "take-and-hold", "note": wide("plan"), "minutes": 90, "clock": "start"}
        self.owner.submit(desk, do="plan", round=3, **plan)
        own = self.player.find(public, "#mine [name=game]")[0]
        points = dict.fromkeys(POINT_FIELDS, MOST_POINTS)
        self.player.submit(public, do="report", game=own, named_winner="a", **points)
        scored, left, *_ = (game for game in games if game != own)
        self._score(desk, [scored])
        leaver = self.owner.find(desk, f"#winner-{left} [name=between]")[0].split("-")[0]
        self.owner.submit(desk, do="drop", drop=leaver)
        return {"running_desk": desk, "running": public, "leaver": f"{desk}players/{leaver}/"}

    def _finished(self):
        desk, public = self._tournament(players=6)
        for number in range(1, limits.ROUNDS + 1):
            self._score(desk, self._pair(desk, number))
        return {"finished_desk": desk, "finished": public}

    def _league(self):
        """With the finished tournament, doubts, two names made one, and a disputed correction."""
        owner, player = self.owner, self.player
        desk = owner.submit("/leagues/", name=wide("league"))
        dates = {"starts_on": "2020-09-30", "ends_on": "2999-09-30"}
        pack = self.paths["pack"].split("/")[2]
        owner.submit(desk, do="settings", name=wide("league"), edition="2005", pack=pack, **dates)
        owner.submit(desk, do="add-many", names="\n".join(map(wide, ["1", "alias", "twin"])))
        public = owner.link(desk, "#tournament-link")
        player.submit(public, do="enter", player=wide("player"))
        owner.submit(desk, do="join", tournament=self.paths["finished_desk"].split("/")[2])
        pages = owner.find(desk, "#members a", "href")
        first, alias, own, _twin = (page.split("/")[-2] for page in pages)
        owner.submit(desk, do="rename", entrant=alias, player=wide("1"))
        army = self.paths_in["2005"]["key"]
        points = dict.fromkeys(POINT_FIELDS, MOST_POINTS)
        played = {"named_winner": "a", "list_a": army, "mission": "take-and-hold", **points}
        for _game in range(2):
            owner.submit(desk, do="log", one=first, other=own, twin="another", **played)
        game = owner.find(f"{public}members/{own}/", "#games a[href*='/games/']", "href")[0]
        player.submit(game, do="result", game=game.split("/")[-2], named_winner="b", **points)
        stage = owner.find(desk, "#stages .row", "href")[0]
        return {
            "league": public,
            "league_desk": desk,
            "league_game": game,
            "league_member": f"{public}members/{first}/",
            "league_entrant": pages[0],
            "league_stage": stage,
            "league_match": owner.find(stage, "#matches a", "href")[0],
            "league_helper_link": owner.link(desk, "#helper-link"),
            "league_entry_link": owner.link(pages[0], "#entry-link"),
        }

    def _suggestions(self):
        """Of the owner's fullest cards. The first is accepted, and the second declined."""
        owner, curator, words = self.owner, self.people["member"], {"reply": NOTE, "trust": "read"}
        Image.new("RGB", (900, 600), "olive").save(photo := io.BytesIO(), "JPEG")
        said = {"comment": NOTE, "signature": wide("sender"), "card_photo": photo.getvalue()}
        for card in ("2005/squad", "2002/squad", "2025/vehicle", "2005/vehicle", "2025/hero"):
            editor = f"{self.paths['pack']}{card}/edit/?suggest=1"
            self._fill(
                owner,
                editor,
                "#editor",
                **said,
                **({"faction": ""} if card == "2005/squad" else {}),
            )
        for answer in ("accept", "decline"):
            self._fill(curator, "/suggestions/", ".suggestion form", do=answer, **words)
        return {
            "suggestion": curator.find("/suggestions/", ".suggestion form", "action")[0],
            "accepted": curator.find("/suggestions/", "#rulings a", "href")[0].partition("#")[0],
        }

    def _fill(self, visitor, path, selector, **typed):
        page = BeautifulSoup(visitor.get(path).text, "html.parser")
        fields = fields_of(page, form := page.select_one(selector)) | typed
        del fields["once"]
        visitor.submit(form["action"], **fields)

    def _sign_up(self):
        name, password = wide(secrets.token_hex(4), 150), secrets.token_hex(8)
        fields = {"username": name, "password1": password, "password2": password}
        self.people["member"].submit("/account/sign-up/", **fields)
        return name
