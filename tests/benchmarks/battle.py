"""A tap in a battle of 500 actions, and in a large one, against one in a new battle."""

from tests.benchmarks.local import getting, player, roster_of
from tests.benchmarks.timing import at_most, medians


def run():
    client = player()

    def tapping(played, size=8):
        url = client.post(f"{roster_of(size).get_absolute_url()}battle/")["Location"]

        def tap(turn, **headers):
            command = f"gauge:a2:{turn % 9 + 1}" if turn % 25 else "round"
            assert client.post(url, {"do": command}, headers=headers).status_code < 400

        for turn in range(played):
            tap(turn)
        return lambda turn: tap(turn, **{"HX-Request": "true"})

    yield at_most(
        "A tap after 500 actions against a new battle", *medians(tapping(500), tapping(0)), 2
    )
    plain, few, many = medians(getting("/plain/"), tapping(0, 12), tapping(0, 120), rounds=20)
    yield at_most("A tap at 12 entries against the plain view", few, plain, 4)
    yield at_most("A tap at 120 entries against 12", many, few, 5)
