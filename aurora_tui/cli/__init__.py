"""The `aurora-tui` command."""

from aurora_tui.cli.root import aurora


def main() -> None:
    aurora(prog_name="aurora-tui")
