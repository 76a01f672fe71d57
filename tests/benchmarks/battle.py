"""A tap in a battle of 500 actions, and in a large one, against one in a new battle."""

from django.urls import reverse

from armybuilder.battles.models import Battle
from tests.benchmarks.local import getting, roster_of, send, submit
from tests.benchmarks.timing import at_most, medians


def tapping(size, played=0):
    """A job that taps a gauge, in a battle with `size` entries a side."""
    url = submit(f"{roster_of(size).get_absolute_url()}battle/")["Location"]
    token = Battle.objects.get(pk=url.split("/")[-2]).join_token
    submit(reverse("join", args=[token]), {"army": roster_of(size).pk})

    def tap(turn):
        command = f"gauge:a2:{turn % 9 + 1}" if turn % 25 else "round"
        send(url, {"since": turn}, do=command)

    for turn in range(played):
        tap(turn)
    return tap


def run():
    times = medians(tapping(8, played=500), tapping(8))
    yield at_most("A tap after 500 actions against a new battle", *times, 2)
    times = medians(tapping(12), getting("/plain/"), rounds=60)
    yield at_most("A tap at 12 entries a side against the plain view", *times, 6)
    yield at_most("A tap at 120 entries a side against 12", *medians(tapping(120), tapping(12)), 5)
