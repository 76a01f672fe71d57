"""A tournament through its pages, as a browser without scripts uses them."""

from bs4 import BeautifulSoup
from django.test import Client

from armybuilder.players import guests
from armybuilder.site.http import new_token
from tests.factories import PlayerFactory, RosterFactory
from tests.helpers import parsed

POINTS = ("scenario_a", "army_a", "scenario_b", "army_b")


class Page:
    """Keeps what it showed, however stale that becomes."""

    def __init__(self, client, path, response=None):
        self.client, self.path = client, path
        response = response or client.get(path)
        self.status, self.html = response.status_code, BeautifulSoup(response.text, "html.parser")

    def text(self, selector="main"):
        return " ".join(" ".join(x.get_text(" ") for x in self.html.select(selector)).split())

    def has(self, selector):
        return bool(self.html.select(selector))

    def value(self, selector):
        return self.html.select_one(selector).get("value", "")

    def press(self, button, **typed):
        """The page that follows. A field typed as None is left out, as an unticked box is."""
        button = self.html.select_one(button) if isinstance(button, str) else button
        form = (
            self.html.find(id=button["form"]) if button.get("form") else button.find_parent("form")
        )
        fields = {x["name"]: _value(x) for x in form.select("input[name], select, textarea")}
        fields |= {button["name"]: button.get("value", "")} if button.get("name") else {}
        fields = {
            k: v for k, v in (fields | typed | {"once": new_token()}).items() if v is not None
        }
        response = self.client.post(form.get("action") or self.path, fields, follow=True)
        path = response.redirect_chain[-1][0] if response.redirect_chain else self.path
        return Page(self.client, path, response)

    def save_points(self, game, *figures, **more):
        return self.press(f"#save-{game.pk}", **dict(zip(POINTS, figures, strict=True)), **more)


def _value(field):
    if field.name == "textarea":
        return field.text.removeprefix("\n")
    if field.name == "select":
        return (field.select_one("[selected]") or field.option)["value"]
    if field.get("type") in ("checkbox", "radio"):
        chosen = field.find_parent("form").select_one(f"[name={field['name']}][checked]")
        return chosen.get("value", "on") if chosen else None
    return field.get("value", "")


def new_phone():
    client = Client()
    client.cookies[guests.COOKIE] = token = new_token()
    client.player = PlayerFactory(guest_key=guests.key_for(token))
    return client


def enter(tournament, name, units=None, /, **fields):
    """A player with a phone of their own, and with `units` a list."""
    phone, path = new_phone(), tournament.get_absolute_url()
    phone.post(path, {"do": "enter", "player": name})
    phone.entrant = tournament.entrants.get(name=name)
    phone.page = lambda: Page(phone, path)
    if units is not None:
        phone.roster = RosterFactory(owner=phone.player, units=units, **fields)
        assert phone.post(path, {"do": "hand-in", "army": phone.roster.pk}).status_code == 302
    return phone


def report(phone, winner, *figures):
    page = phone.page()
    typed = dict(zip(POINTS, figures, strict=False))
    return page.press(f"[id^=reporting] [name=named_winner][value={winner}]", **typed)


def add(tournament, names):
    tournament.do("add-many", names="\n".join(names))
    return {entrant.name: entrant.pk for entrant in tournament.entrants.all()}


def figures(page):
    """Each player's place, wins, scenario points and army points, by name."""
    html = page.html if isinstance(page, Page) else parsed(page)
    return {
        next(row.th.stripped_strings): tuple(cell.text.strip() for cell in row("td"))
        for row in html.select("#standings tbody tr")
    }
