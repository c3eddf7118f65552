"""Find out whether the terminal can show real pictures. Call this before Textual takes the keyboard."""

from __future__ import annotations

import logging
import os
import re
import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING

from aurora_tui.screen import Size

if TYPE_CHECKING:
    from textual_image.widget import SixelImage, TGPImage

ANSWER_SECONDS = 0.3
KITTY_QUESTION, KITTY_YES = "\x1b_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\", ";OK"
ATTRIBUTES_QUESTION, SIXEL_ATTRIBUTE = "\x1b[c", re.compile(r";4[;c]")
USUAL_CELL = Size(10, 20)


@dataclass(frozen=True)
class Graphics:
    """How this terminal shows pictures."""

    widget: type[SixelImage | TGPImage] | None = None
    """What draws real pictures. Without it they are made of half-blocks."""
    cell: Size = USUAL_CELL
    """The pixels of one character."""


BLOCKS = Graphics()


def settle_mode(mode: str) -> str:
    """The `--graphics` mode as given, or "blocks" where nothing else can work. May block."""
    is_hopeless = not _has_terminal() or (mode == "auto" and (_unreliable() or not _offers_graphics()))
    return "blocks" if is_hopeless else mode


def load_graphics(mode: str) -> Graphics:
    """The graphics for a mode that `settle_mode` returned."""
    if mode == "blocks":
        return BLOCKS
    # textual-image logs a traceback for each question that the terminal leaves unanswered.
    logging.getLogger("textual_image").addHandler(logging.NullHandler())
    # Importing these questions the terminal.
    from textual_image import renderable, widget
    from textual_image._terminal import get_cell_size

    if mode == "sixel" or (mode == "auto" and renderable.Image is renderable.SixelImage):
        return Graphics(widget.SixelImage, Size(*get_cell_size()))
    if mode == "kitty" or renderable.Image is renderable.TGPImage:
        return Graphics(widget.TGPImage, Size(*get_cell_size()))
    return BLOCKS


def _has_terminal() -> bool:
    """Whether there is a terminal. One of no size does not count, since textual-image divides by its size."""
    try:
        return os.isatty(0) and all(os.get_terminal_size(1))
    except OSError:
        return False


def _unreliable() -> bool:
    """Whether to do without graphics, whatever the terminal claims.

    tmux claims Sixel in any terminal, Warp claims Kitty's protocol and then fails, and NO_COLOR asks for
    grey.
    """
    claims_too_much = "TMUX" in os.environ or os.environ.get("TERM_PROGRAM") == "WarpTerminal"
    return claims_too_much or bool(os.environ.get("NO_COLOR"))


def _offers_graphics() -> bool:
    """Whether the terminal says that it has Sixel or Kitty graphics.

    We ask first, since textual-image's own test is slow to import and waits seconds for a silent terminal.
    """
    from textual_image._terminal import TerminalError, capture_terminal_response

    try:
        # Every terminal answers the second question, so that ends the wait for the first.
        with capture_terminal_response("\x1b", "c", ANSWER_SECONDS) as answer:
            sys.stdout.write(KITTY_QUESTION + ATTRIBUTES_QUESTION)
            sys.stdout.flush()
    except (TerminalError, OSError, UnicodeDecodeError):
        return False
    return KITTY_YES in answer.sequence or bool(SIXEL_ATTRIBUTE.search(answer.sequence))
