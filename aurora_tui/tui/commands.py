"""The command palette's entries, made from the keys so that the two cannot differ."""

from collections.abc import Iterator
from functools import partial

from textual.app import SystemCommand
from textual.screen import Screen


def commands_of(screen: Screen[None]) -> Iterator[SystemCommand]:
    """The command palette's entries for a screen.

    They are made from its keys, so that the two cannot differ.
    """
    for owner, key, enabled, _tooltip in screen.active_bindings.values():
        if (
            enabled
            and key.description
            and key.tooltip
            and key.action != "app.command_palette"
            and owner is not screen.app
        ):
            about = f"{key.tooltip} ({screen.app.get_key_display(key)})"
            yield SystemCommand(key.description, about, partial(screen.app.run_action, key.action, owner))
