"""The `aurora-tui` command."""

import gc

from aurora_tui.cli.root import aurora

OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""Each action makes thousands of short-lived objects, so the usual 700 wastes a twentieth of a run."""


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    aurora(prog_name="aurora-tui")
