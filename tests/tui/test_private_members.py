"""The private members of Textual and textual-image that the desk relies on. A new release may change them."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest
from textual.app import App
from textual.message_pump import MessagePump

from aurora_tui.tui.app import AuroraApp

PASSWORD = "correct-horse"
SIXEL_TERMINAL = {b"\x1b[c": b"\x1b[?62;4;22c", b"\x1b[16t": b"\x1b[6;18;9t"}
PRINT_GRAPHICS = """
from aurora_tui.tui.picture.graphics import load_graphics, settle_mode
graphics = load_graphics(settle_mode("auto"))
from textual_image.widget import SixelImage
print(graphics.widget is SixelImage, *graphics.cell)
"""


async def log_in():
    password = PASSWORD
    raise ZeroDivisionError(len(password))


async def printed_by_a_crash(app, start, capsys):
    async def crash():
        async with app.run_test() as pilot:
            getattr(app, start)(log_in)
            await pilot.pause()

    with pytest.raises(Exception, match="13"):
        await crash()
    return "".join(capsys.readouterr())


@pytest.mark.parametrize("start", ["call_later", "run_worker"])
async def test_a_crash_of_the_desk_prints_no_local_variable(staged, start, capsys):
    printed = await printed_by_a_crash(staged, start, capsys)
    assert "ZeroDivisionError" in printed
    assert "log_in" in printed
    assert PASSWORD not in printed
    assert staged.return_code == 1


async def test_textual_itself_still_prints_local_variables(capsys):
    """Once it does not, `AuroraApp._fatal_error` can go."""
    assert PASSWORD in await printed_by_a_crash(App(), "call_later", capsys)


def subclasses_of(base):
    return {each for child in base.__subclasses__() for each in (child, *subclasses_of(child))}


def test_no_other_private_method_of_textual_is_overridden():
    overridden = {
        (ours, name)
        for ours in subclasses_of(MessagePump)
        if ours.__module__.startswith("aurora_tui.")
        for name, member in vars(ours).items()
        if name.startswith("_") and not name.startswith("__")
        if callable(member) or isinstance(member, property)
        if any(name in vars(base) for base in ours.__mro__ if base.__module__.startswith("textual."))
    }
    assert overridden == {(AuroraApp, "_fatal_error")}


def test_a_terminal_is_asked_for_its_graphics_and_the_size_of_its_cells(monkeypatch):
    """Both questions go through `textual_image._terminal`."""
    termios = pytest.importorskip("termios", reason="needs pseudo-terminals")
    monkeypatch.delenv("TERM_PROGRAM", raising=False)
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    shown = b""
    with subprocess.Popen([sys.executable, "-c", PRINT_GRAPHICS], stdin=theirs, stdout=theirs, stderr=theirs):
        os.close(theirs)
        with suppress(OSError):
            while printed := os.read(ours, 1 << 16):
                shown += printed
                for question, answer in SIXEL_TERMINAL.items():
                    os.write(ours, answer * printed.count(question))
    os.close(ours)
    assert b"True 9 18" in shown
