"""Find out whether the terminal can show real pictures. Call this before Textual takes the keyboard."""

from __future__ import annotations

import logging
import os
import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING

from aurora_tui.screen import Size

if TYPE_CHECKING:
    from textual_image.widget import SixelImage, TGPImage

ANSWER_SECONDS = 0.3
DEVICE_ATTRIBUTES = "\x1b[c"
USUAL_CELL = Size(10, 20)


@dataclass(frozen=True)
class Graphics:
    widget: type[SixelImage | TGPImage] | None = None
    """What draws real pictures. Without it they are made of half-blocks."""
    cell: Size = USUAL_CELL
    """The pixels of one character."""


BLOCKS = Graphics()


def find_graphics(mode: str) -> Graphics:
    """`mode` is auto, sixel, kitty or blocks."""
    if mode == "blocks" or not _has_terminal():
        return BLOCKS
    # textual-image logs a traceback for each question that the terminal leaves unanswered.
    logging.getLogger("textual_image").addHandler(logging.NullHandler())
    if mode == "auto" and (_unreliable() or not _answers()):
        return BLOCKS

    # Importing these questions the terminal.
    from textual_image import renderable, widget
    from textual_image._terminal import get_cell_size

    if mode == "sixel" or (mode == "auto" and renderable.Image is renderable.SixelImage):
        return Graphics(widget.SixelImage, Size(*get_cell_size()))
    if mode == "kitty" or renderable.Image is renderable.TGPImage:
        return Graphics(widget.TGPImage, Size(*get_cell_size()))
    return BLOCKS


def _has_terminal() -> bool:
    """A pseudo-terminal of no size counts as none, since textual-image divides by it."""
    try:
        return os.isatty(0) and all(os.get_terminal_size(1))
    except OSError:
        return False


def _unreliable() -> bool:
    """tmux claims Sixel whatever terminal it runs in, and Warp claims Kitty's protocol and then fails."""
    claims_too_much = "TMUX" in os.environ or os.environ.get("TERM_PROGRAM") == "WarpTerminal"
    return claims_too_much or bool(os.environ.get("NO_COLOR"))


def _answers() -> bool:
    """Ask what every terminal knows, because textual-image would wait seconds for a silent one."""
    from textual_image._terminal import TerminalError, capture_terminal_response

    try:
        with capture_terminal_response("\x1b[?", "c", ANSWER_SECONDS):
            sys.stdout.write(DEVICE_ATTRIBUTES)
            sys.stdout.flush()
    except (TerminalError, OSError, UnicodeDecodeError):
        return False
    return True
