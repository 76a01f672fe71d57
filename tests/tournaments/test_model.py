"""Random reports, corrections, drops and stale pages, against a plain count.

The ledger is told only what each button said on the page where it was pressed.
"""

import random
from collections import Counter, defaultdict
from copy import deepcopy
from dataclasses import dataclass, field
from fractions import Fraction

import pytest

from tests.events import POINTS, Page, enter, figures


@dataclass
class Line:
    round: int
    one: str
    other: str | None
    winner: str = ""
    points: tuple | None = None
    forfeit: bool = False
    lapsed_in: int | None = None
    by_hand: bool = False
    reports: dict = field(default_factory=dict)

    @property
    def result(self):
        return self.winner, self.points, self.forfeit


def numbers(texts):
    return tuple(int(each) for each in texts if each) or None


def by_points(points):
    ours, theirs = points[:2], points[2:]
    return "draw" if ours == theirs else "a" if ours > theirs else "b"


def changes_a_box(seen, typed, line):
    """A box left as the page showed it says nothing."""
    shown, stored = (x.points or (None,) * 4 for x in (seen, line))
    return any(new not in old for new, *old in zip(typed, shown, stored, strict=True))


def count(names, lines):
    """Place, wins, scenario points and army points, as the rulings word them."""
    free, played = Counter(), {name: [] for name in names}
    for x in lines:
        if x.other is None:
            free[x.one] += x.lapsed_in is None
        elif x.forfeit and x.winner:
            free[x.one if x.winner == "a" else x.other] += 1
        elif x.winner:
            points, share = x.points or (0,) * 4, {"a": 2, "draw": 1, "b": 0}[x.winner]
            played[x.one].append((Fraction(share, 2), *points[:2], x.other))
            played[x.other].append((Fraction(2 - share, 2), *points[2:], x.one))

    def total(name, column):
        own = sum(each[column] for each in played[name])
        return own + free[name] * (Fraction(own, len(played[name]) or 1) if column else 1)

    def rank(name):
        return *(total(name, n) for n in range(3)), sum(total(x[3], 0) for x in played[name])

    def beaten_in(level, name):
        """By how many of those who are level, through the games among them."""
        among = {x: [each for each in played[x] if each[3] in level] for x in level}
        wins = {x: sum(each[0] for each in among[x]) for x in level}
        still = [x for x in level if wins[x] == wins[name]]
        if still == level or any(
            len({each[3] for each in among[x]}) < len(level) - 1 for x in level
        ):
            return 0
        return sum(wins[x] > wins[name] for x in level) + beaten_in(still, name)

    def place(name):
        level = [x for x in names if rank(x) == rank(name)]
        return 1 + sum(rank(x) > rank(name) for x in names) + beaten_in(level, name)

    return {name: (place(name), *rank(name)[:3]) for name in names}


WEIGHTS = {"wins": 6, "draw": 1, "confirming": 9, "save": 4, "clear": 1, "by": 1, "absent": 0.5}
WEIGHTS |= {"dropping": 1, "forfeiting": 9, "seating": 9, "void": 9, "counting": 0.5}
WEIGHTS |= {"pairing": 6, "unpairing": 0.5, "dismiss": 0.5}


class Event:
    def __init__(self, tournament, helper, chance):
        self.tournament, self.chance, self.lines, self.dropped = tournament, chance, {}, set()
        self.phones = {name: enter(tournament, name) for name in "ABCDEFG"}
        self.names = {phone.entrant.pk: name for name, phone in self.phones.items()}
        self.openers = [tournament.desk, helper.desk]
        self.desks = [self.dated(each()) for each in self.openers]
        self.pages = {name: phone.page() for name, phone in self.phones.items()}
        self.tally = Counter()

    @property
    def round(self):
        return max((line.round for line in self.lines.values()), default=0)

    def dated(self, page):
        page.lines = deepcopy(self.lines)
        return page

    def points(self):
        return tuple(self.chance.choice(each) for each in ((0, 1, 3), (0, 100)) * 2)

    def player_acts(self):
        name = self.chance.choice(list(self.phones))
        page = self.pages[name] if self.chance.random() < 0.3 else self.phones[name].page()
        if buttons := page.html.select("#mine [name=named_winner]"):
            button = self.chance.choice(buttons)
            form, points = button.find_parent("form"), self.points()
            if button["id"].startswith("agreeing") or self.chance.random() < 0.3:
                points = numbers(form.select_one(f"[name={x}]")["value"] for x in POINTS)
            page = page.press(button, **dict(zip(POINTS, points or [""] * 4, strict=True)))
            self.tally["report", page.status] += 1
            line = self.lines.get(int(form.select_one("[name=game]")["value"]))
            if page.status == 200 and not line.points and (points or not line.winner):
                line.reports[name] = (button["value"], points)
        self.pages[name] = page

    def organiser_acts(self):
        who, luck = self.chance.randrange(2), self.chance.random()
        if luck < 0.5 or not self.desks[who].has("#tournament form[method]"):
            earlier = f"rounds/{self.chance.randint(1, max(self.round, 1))}/"
            self.desks[who] = self.dated(self.openers[who](earlier if luck < 0.1 else "?editing=1"))
        page, found = self.desks[who], defaultdict(list)
        for button in page.html.select("main button[id]:not(#save-plan)"):
            found[button["id"].partition("-")[0]].append(button)
        if not (kinds := [x for x in WEIGHTS if found[x]]):
            return
        [kind] = self.chance.choices(kinds, [WEIGHTS[x] for x in kinds])
        button, points = self.chance.choice(found[kind]), self.points()
        after = page.press(
            button, **dict(zip(POINTS, points, strict=True)) if kind == "save" else {}
        )
        self.tally[kind, after.status] += 1
        if after.status == 200 and kind == "dropping":
            self.note_drop(self.names[int(button["value"])], button["name"] == "drop")
        elif after.status == 200 and kind in ("pairing", "unpairing", "seating"):
            self.read_pairings()
        elif after.status == 200:
            self.note_result(kind, page, button, points)
        self.desks[who] = self.dated(after)

    def note_result(self, kind, page, button, points):
        row, value = button.find_parent("tr") or button.find_parent("form"), button.get("value")
        key = int(row.select_one("[name=game]")["value"])
        line, seen, before = self.lines[key], page.lines[key], deepcopy(self.lines[key])
        if kind in ("wins", "draw", "by") and not (line.forfeit and line.winner == value):
            reported = {said for winner, said in seen.reports.values() if winner == value and said}
            if len(reported) == 1 and not (line.points or line.forfeit):
                [line.points] = reported
            line.winner, line.forfeit = value, False
        elif kind == "confirming":
            line.winner, *said = value.split(":")
            line.points, line.forfeit = numbers(said), False
        elif kind == "save" and (points == line.points or changes_a_box(seen, points, line)):
            kept = row.select_one("[type=checkbox][checked]")
            line.points, line.winner = points, kept["value"] if kept else by_points(points)
        elif kind == "clear":
            line.winner, line.points, line.forfeit = "", None, False
        elif kind == "dismiss":
            line.reports = {}
        elif kind in ("absent", "forfeiting", "void"):
            line.winner, line.points, line.forfeit = value.replace("nobody", ""), None, True
        elif kind == "counting":
            line.lapsed_in, line.by_hand = (None, False) if value == "1" else (self.round, True)
        if line.result != before.result:
            assert seen.result == before.result, "a stale page has changed a result"
            for name in (line.one, line.other):
                self.note_presence(name, has_left=line.forfeit, corrected=line.round)

    def note_drop(self, name, is_dropped):
        if is_dropped == (name in self.dropped):
            return
        self.dropped ^= {name}
        self.note_presence(name, has_left=is_dropped)
        now = [x for x in self.lines.values() if x.round == self.round]
        if is_dropped and any(x.other and not (x.winner or x.forfeit) for x in now):
            for bye in (x for x in now if (x.one, x.other) == (name, None)):
                bye.lapsed_in = bye.lapsed_in or self.round

    def note_presence(self, name, has_left, corrected=0):
        own = [x for x in self.lines.values() if name in (x.one, x.other)]
        has_played = any(x.winner and not x.forfeit for x in own)
        has_forfeited = any(
            x.forfeit and {"a": x.one, "b": x.other}.get(x.winner) != name for x in own
        )
        is_absent = not has_played and (has_forfeited or name in self.dropped)
        for bye in (x for x in own if x.other is None and not x.by_hand):
            is_given_up = name in self.dropped and bye.round == self.round
            since = corrected if bye.round < corrected else self.round
            if is_absent and has_left:
                bye.lapsed_in = bye.lapsed_in or self.round
            elif (bye.lapsed_in or 0) >= since and not (is_absent or is_given_up):
                bye.lapsed_in = None

    def read_pairings(self):
        now = {x.pk: x for x in self.tournament.games.all()}
        assert not [x for pk, x in self.lines.items() if pk not in now and (x.winner or x.forfeit)]
        paired = self.round
        self.lines = {
            pk: self.lines.get(pk)
            or Line(x.round, self.names[x.one_id], self.names.get(x.other_id))
            for pk, x in now.items()
        }
        seats = [(x.round, name) for x in self.lines.values() for name in (x.one, x.other) if name]
        assert len(seats) == len(set(seats))
        if self.round < paired:
            for name in self.phones.keys() - self.dropped:
                self.note_presence(name, has_left=False)

    def check(self):
        shown = figures(Page(self.phones["A"], self.tournament.get_absolute_url()))
        expected = count(list(self.phones), self.lines.values())
        assert {name: tuple(map(float, row)) for name, row in shown.items()} == {
            name: tuple(round(float(each), 1) for each in row) for name, row in expected.items()
        }


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_places_equal_a_plain_count(tournament, helper, seed):
    random.seed(seed)  # the lot
    tournament.set(rounds=5)
    event = Event(tournament, helper, random.Random(seed))
    for _step in range(110):
        event.player_acts()
        event.organiser_acts()
        if event.round:
            event.check()
    refused = sum(n for (_kind, status), n in event.tally.items() if status == 422)
    assert {status for _kind, status in event.tally} == {200, 422}
    assert min(event.round, refused, event.tally["save", 200], event.tally["confirming", 200]) >= 2
