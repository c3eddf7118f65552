"""The check of graphics, on a pseudo-terminal that plays one kind of terminal or another."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest

termios = pytest.importorskip("termios", reason="needs pseudo-terminals")

CHECK = """
from aurora_tui.doctor.computer import check_graphics
from aurora_tui.tui.picture import graphics
graphics.ANSWER_SECONDS = 60
print(check_graphics())
"""


def on_terminal(attributes, kitty=False, **variables):
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    environment = {k: v for k, v in os.environ.items() if k not in ("TMUX", "NO_COLOR", "TERM_PROGRAM")}
    shown = b""
    with subprocess.Popen(
        [sys.executable, "-c", CHECK], stdin=theirs, stdout=theirs, env=environment | variables
    ):
        os.close(theirs)
        with suppress(OSError):
            while printed := os.read(ours, 4096):
                shown += printed
                if b"\x1b[16t" in printed:
                    os.write(ours, b"\x1b[6;20;10t")
                if kitty and b"a=q" in printed:
                    os.write(ours, b"\x1b_Gi=1;OK\x1b\\")
                if b"\x1b[c" in printed:
                    os.write(ours, attributes)
    os.close(ours)
    return shown.decode()


def test_a_terminal_with_sixel_is_fine():
    assert "draws the phone with Sixel" in on_terminal(b"\x1b[?62;4c")


def test_a_terminal_with_kitty_graphics_is_fine():
    assert "draws the phone with Kitty" in on_terminal(b"\x1b[?62;c", kitty=True)


def test_a_terminal_with_neither_gets_half_blocks():
    assert "half-blocks" in on_terminal(b"\x1b[?64;42;22c")


def test_tmux_gets_its_own_advice():
    assert "allow-passthrough" in on_terminal(b"\x1b[?62;4c", TMUX="1")
