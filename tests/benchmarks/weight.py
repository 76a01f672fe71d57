"""Bytes over the wire, headers included, as Chromium counts them."""

from tests.benchmarks.remote import chromium, running
from tests.steps import build


def run():
    with running() as server, chromium() as launch:
        page = launch().new_page(viewport={"width": 390, "height": 800}, locale="en")
        network, sizes = page.context.new_cdp_session(page), []
        network.send("Network.enable")
        network.on(
            "Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"])
        )

        def row(name, limit):
            page.wait_for_load_state("networkidle")
            return name, f"{sum(sizes) / 1000:.0f} KB", f"≤ {limit} KB", sum(sizes) <= limit * 1000

        page.goto(server.url)
        yield row("First visit to the home page", 60)
        build(
            page,
            "Polaris Empire",
            "Tribunators",
            "Heavy Clone Infantry",
            "Locust",
            "Raptor",
            "Mortar",
        )
        yield row("First visit to a five-unit army", 130)
