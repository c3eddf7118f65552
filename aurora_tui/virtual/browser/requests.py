"""What a page asks of the phone around it."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec import Struct


class Option(Struct, frozen=True):
    """One option of a select."""

    label: str
    enabled: bool
    chosen: bool


class Options(Struct, frozen=True, tag=True):
    """Show a select's options. The answer lists the places of those chosen."""

    options: tuple[Option, ...]
    multiple: bool


class Picker(Struct, frozen=True, tag=True):
    """Show the picker for an input of this type. The answer is its new value."""

    kind: str
    value: str


class Link(Struct, frozen=True, tag=True):
    """Hand an address to another app."""

    url: str


class Message(Struct, frozen=True):
    """Show an `alert`, `confirm`, `prompt` or `beforeunload`. The answer is the prompt's text, or empty."""

    kind: str
    text: str
    default: str


class FileChooser(Struct, frozen=True):
    """Let the user pick a file. The answer is a JPEG."""


class LogLine(Struct, frozen=True):
    """Write to the app's log."""

    priority: str
    tag: str
    text: str


Subject = Options | Picker | Link | Message | FileChooser | LogLine
Answer = list[int] | str | bytes | None
"""The user's answer to a request. None cancels."""


@dataclass(frozen=True)
class Request:
    """One thing that a page asks for, with the way to answer it."""

    subject: Subject
    answer: Callable[[Answer], object] = lambda _: None
    """Gives the page its answer. Any thread may call it, and only the first call counts."""
