"""Blocking work, kept off the UI thread."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import TypeVar

from textual.dom import DOMNode
from textual.notifications import SeverityLevel

from aurora_tui.errors import AuroraError
from aurora_tui.tui.text import one_line

Result = TypeVar("Result")

ABANDONABLE = "abandonable"
NEWS_SECONDS = 3
TROUBLE_SECONDS = 10
LETTERS_A_SECOND = 12


def is_busy() -> bool:
    """Whether work that was abandoned still goes on."""
    return any(thread.name == ABANDONABLE for thread in threading.enumerate())


async def abandonable(work: Callable[[], Result]) -> Result:
    """The result of `work`, done on a thread that quitting does not wait for.

    Do not write the tester's files with it.
    """
    future: Future[Result] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:  # noqa: BLE001  (raised again where the result is awaited)
            future.set_exception(error)

    threading.Thread(target=run, name=ABANDONABLE, daemon=True).start()
    return await asyncio.wrap_future(future)


def tell(node: DOMNode, text: str, severity: SeverityLevel = "information", *, lasting: bool = False) -> None:
    """Show a toast. One that is `lasting` stays as long as a warning does."""
    text = one_line(text)
    seconds = max(
        NEWS_SECONDS if severity == "information" and not lasting else TROUBLE_SECONDS,
        len(text) / LETTERS_A_SECOND,
    )
    node.app.notify(text, severity=severity, timeout=seconds, markup=False)


@contextmanager
def telling_errors(node: DOMNode) -> Iterator[None]:
    """Show a failure that the tester can mend as a toast, and carry on."""
    try:
        yield
    except AuroraError as error:
        tell(node, str(error), "error")


def copy(node: DOMNode, text: str, what: str) -> None:
    """Put a text on the clipboard, and show a toast that `what` was copied."""
    node.app.copy_to_clipboard(text)
    tell(node, f"Copied {what}")
