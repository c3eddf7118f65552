"""Handle requests to end the program, so that each run can put its phone back as it was."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

REQUESTS_TO_END = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
"""Ctrl-C, CI's cancelling, a terminal that closes, and Windows' Ctrl-Break. No system has them all."""


@contextmanager
def when_asked_to_end(handle: Callable[[], None]) -> Iterator[None]:
    """Call `handle` on each signal to end that arrives during the block. Only the main thread can do so."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    numbers = [getattr(signal, name) for name in REQUESTS_TO_END if hasattr(signal, name)]
    # `nohup` asks for a hang-up to be ignored.
    heard = [
        number for number in numbers if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN
    ]
    earlier = {number: signal.signal(number, lambda *_: handle()) for number in heard}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
