"""Real screens of the training corpus, by their ids."""

import csv
from functools import cache

from aurora_tui.screen.files import load_screen


@cache
def real_screen(shared, name):
    return load_screen(shared / "corpus" / "train" / f"{name}.webp")


def count_apps(shared, names):
    with (shared / "corpus" / "train" / "labels.csv").open(encoding="utf-8") as file:
        return len({row["app"] for row in csv.DictReader(file) if row["id"] in names})
