"""Bytes over the wire, headers included, the service worker's too."""

from tests.benchmarks.remote import chromium, running
from tests.network import Signal
from tests.steps import build


def run():
    with running() as server, chromium() as launch:
        page = launch().new_page(viewport={"width": 390, "height": 800}, locale="en")
        signal = Signal(server.port, lag=0)

        def row(name, limit):
            page.wait_for_load_state("networkidle")
            page.wait_for_timeout(4000)  # for what the service worker fetches
            size = signal.received
            return name, f"{size / 1000:.0f} KB", f"≤ {limit} KB", size <= limit * 1000

        page.goto(signal.url)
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
        yield row("First visit to a five-unit army, offline support included", 130)
        signal.close()
