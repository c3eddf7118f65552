"""The `aurora-tui` command."""

import gc
import io
import sys

from aurora_tui.cli.root import aurora
from aurora_tui.errors import ExitStatus

OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""The garbage collector's threshold.

Each action makes thousands of short-lived objects, so the usual 700 wastes a twentieth of a run.
"""


def main() -> None:
    """Run the `aurora-tui` command, and exit with its status."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    for stream in (sys.stdout, sys.stderr):
        # An app's text may be in any script, and a redirected stream in one that lacks it.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        aurora(prog_name="aurora-tui")
    except Exception as fault:  # noqa: BLE001 - Python's own status of 1 would mean that the app has bugs
        sys.excepthook(type(fault), fault, fault.__traceback__)
        sys.exit(ExitStatus.RUN_FAILED)
