"""`uv run python -m tests.benchmarks [NAME...]`: each figure against its target, in one run."""

import os
import sys
from importlib import import_module

import django

GROUPS = [
    "weight",
    "tapping",
    "edits",
    "advice",
    "battle",
    "start",
    "printing",
    "pdf_load",
    "uploads",
    "tournament",
    "league",
    "crowd",
    "day",
]


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ["BENCHMARK_DATABASE_URL"] = os.environ.pop("DATABASE_URL", "")
    django.setup()
    print("| Measure | Result | Target | |\n|---|---|---|---|")
    for group in sys.argv[1:] or GROUPS:
        for name, result, target, met in import_module(f"tests.benchmarks.{group}").run():
            print(
                f"| {name} | {result} | {target} | {'met' if met else '**missed**'} |", flush=True
            )


main()
