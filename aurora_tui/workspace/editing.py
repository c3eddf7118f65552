"""Add to a TOML file that the tester writes, keeping its comments, layout and line ends."""

import tomllib
from collections.abc import Callable
from pathlib import Path

import tomlkit

from aurora_tui.workspace.document import Node


def with_addition(path: Path, version: int, add: Callable[[tomlkit.TOMLDocument], None]) -> str:
    """The file's new text. `add` must also work on an empty document."""

    def added_to(text: str) -> str:
        add(document := tomlkit.parse(text))
        return tomlkit.dumps(document)

    source = Node.read(path).source if path.exists() else f"format = {version}\n"
    old = source.replace("\r\n", "\n")
    # At the end where TOML allows, since tomlkit misplaces a new table among dotted keys or scattered tables.
    new = f"{old.rstrip()}\n\n{added_to('')}"
    try:
        tomllib.loads(new)
    except tomllib.TOMLDecodeError:
        new = added_to(old)
    return new.replace("\n", "\r\n") if "\r\n" in source else new
