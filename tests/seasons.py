"""A league through its pages, as browsers without scripts use them."""

from armybuilder.leagues.models import League
from armybuilder.tournaments.models import Tournament
from tests.events import POINTS, Page, new_phone


class Club:
    """`phones` are by nickname. The organiser does not play."""

    def __init__(self, organiser, *names, **fields):
        self.organiser, self.phones = organiser, {}
        self.address = organiser.post("/leagues/", {"name": "Winter", **fields}).url
        self.league = League.objects.get(pk=self.address.split("/")[2])
        self.path = self.league.get_absolute_url()
        for name in names:
            self.join(name)

    def join(self, name):
        self.phones[name] = phone = new_phone()
        Page(phone, self.path).press("#entering", player=name)
        return phone

    def key(self, name):
        return self.league.present.get(name=name).pk

    def page(self, name=None, below=""):
        return Page(self.phones[name] if name else new_phone(), self.path + below)

    def desk(self, below=""):
        return Page(self.organiser, self.address + below)

    def do(self, do, **fields):
        answer = self.organiser.post(self.address, {"do": do, **fields}, follow=True)
        return Page(self.organiser, self.address, answer)

    def log(self, name, opponent, winner="a", points=(), **more):
        typed = dict(zip(POINTS, points, strict=False)) | more
        return self.page(name).press(f"#log-{winner}", other=self.key(opponent), **typed)

    @property
    def last(self):
        return self.league.games.latest("pk")

    def game(self, name=None, game=None):
        """Its page: the organiser's, without a name."""
        client = self.phones[name] if name else self.organiser
        return Page(client, f"{self.path}games/{(game or self.last).pk}/")

    def play(self, name, opponent, *result, **more):
        if (page := self.log(name, opponent, *result, **more)).has("#another-game"):
            page.press("#another-game")
        self.page(opponent).press(f"#confirming-{self.last.pk}-1")
        return self.last

    def rename(self, name, to):
        return self.desk(f"members/{self.key(name)}/").press("#renaming", player=to)

    def start(self, *names, **fields):
        """A new tournament in the league."""
        ticks = [self.key(name) for name in names]
        page = self.desk("tournaments/new/").press(
            "main .primary", **{"name": "Cup", "members": ticks} | fields
        )
        return Cup(self.organiser, page.path)

    def table(self):
        """Each name's place, record, points, scenario points and rating."""
        found = {}
        for row in self.page().html.select("#standings tbody tr"):
            name, record, *_note = row.th.stripped_strings
            place, *figures = (cell.text.strip() for cell in row("td"))
            found[name] = " ".join([place, record, *figures])
        return found

    def points(self):
        return {name: int(line.split()[2]) for name, line in self.table().items()}


class Cup:
    def __init__(self, organiser, address):
        self.organiser, self.address = organiser, address
        self.row = Tournament.objects.get(pk=address.split("/")[2])

    @classmethod
    def of(cls, organiser, *names, **fields):
        cup = cls(organiser, organiser.post("/tournaments/", {"name": "Open", **fields}).url)
        cup.do("add-many", names="\n".join(names))
        return cup

    def do(self, do, **fields):
        answer = self.organiser.post(self.address, {"do": do, **fields})
        assert answer.status_code == 302, Page(None, "", answer).text("[role=alert]")

    def desk(self):
        return Page(self.organiser, self.address)

    def key(self, name):
        return self.row.present.get(name=name).pk

    def play(self, *games):
        """A round with these pairs, not the drawn ones: (one, other, their scenario points)."""
        number = self.row.current_round() + 1
        self.do("pair", round=number)
        rows = list(self.row.games.filter(round=number))
        for row, (one, other, *points) in zip(rows, games, strict=True):
            row.one_id, row.other_id = self.key(one), other and self.key(other)
            row.save()
            if points:
                self.do("result", game=row.pk, scenario_a=points[0], scenario_b=points[1])
        return rows


def rows_of(page, section):
    return [" ".join(row.get_text(" ").split()) for row in page.html.select(f"#{section} tbody tr")]
