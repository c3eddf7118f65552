"""The entry point of `python -m aurora_tui`."""

from aurora_tui.cli import main

main()
