"""A battle through its page, pressing the buttons that it shows."""

from armybuilder.battles.models import Battle
from armybuilder.battles.reading import board_of, state_of
from armybuilder.site.http import new_token
from tests.helpers import parsed


class BattlePage:
    """Keeps what it showed, however stale that becomes."""

    def __init__(self, client, path, language="en"):
        self.client, self.path, self.language = client, path, language
        self.reload()

    def _headers(self, **more):
        return {"Accept-Language": self.language, **more}

    def _show(self, response):
        assert response.status_code == 200
        self._response, self._html = response, None
        return self

    @property
    def html(self):
        self._html = self._html or parsed(self._response)  # slow, and often not needed
        return self._html

    def reload(self):
        return self._show(self.client.get(self.path, headers=self._headers()))

    def post(self, fields, key=None):
        self.sent = fields, key or new_token()
        headers = self._headers(**{"HX-Request": "true", "Idempotency-Key": self.sent[1]})
        return self._show(self.client.post(self.path, fields, headers=headers))

    def send(self, command, **fields):
        return self.post({"do": command, **fields})

    def retry(self):
        return self.post(*self.sent)

    def press(self, control, **changed):
        button = self.html.find(id=control)
        form = self.html.find(id=button.get("form")) if button.get("form") else None
        own = {button["name"]: button["value"]} if button.get("name") else {}
        return self.post(_fields(form or button.find_parent("form"), changed) | own)

    def change(self, **changed):
        """As a tap on a field of the first sheet does."""
        return self.post(_fields(self.html.find(id="order"), changed))

    def roll(self, *faces):
        for face in faces:
            self.press(f"face-{face}")
        return self

    def text(self, selector):
        return " ".join(" ".join(x.get_text(" ") for x in self.html.select(selector)).split())

    def has(self, selector):
        return bool(self.html.select(selector))

    def ticked(self, name):
        return [each["value"] for each in self.html.select(f"[name^={name}][checked]")]

    @property
    def battle(self):
        return Battle.objects.get(pk=self.path.split("/")[2])

    @property
    def state(self):
        return state_of(self.battle)

    @property
    def board(self):
        return board_of(self.battle)


def _fields(form, changed):
    found = {}
    for field in form.select("input[name], select"):
        if field.name == "select":
            found[field["name"]] = [(field.select_one("[selected]") or field.option)["value"]]
        elif field.get("type") not in ("checkbox", "radio") or field.has_attr("checked"):
            found.setdefault(field["name"], []).append(field.get("value", ""))
    return found | {name.replace("_", "-"): value for name, value in changed.items()}
