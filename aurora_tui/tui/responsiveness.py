"""The desk shares one interpreter with runs and models. These settings keep its keys quick all the same."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

from textual.screen import Screen

TURN_SECONDS = 0.0005
"""A key's answer waits this long for a busy run at each of its many turns. Python's own is ten times more."""
LONG_TURN_SECONDS = 0.1
SMALL_COLLECTIONS = 4000, 2, 200
"""A few milliseconds each. Fewer and larger ones cost less in all, but each is a pause that can be felt."""
QUEUE_TURNS = 12
"""A change reaches the screen through several widgets' queues."""


def take_short_turns() -> None:
    """Call once the desk is on the terminal."""
    sys.setswitchinterval(TURN_SECONDS)
    gc.set_threshold(*SMALL_COLLECTIONS)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Other threads wait for this block, which must not wait for anything itself."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(LONG_TURN_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


@asynccontextmanager
async def one_frame(screen: Screen[Any]) -> AsyncIterator[None]:
    """Draw once, when all that follows from the block has arrived, and not at each stage of it."""
    with screen.app.batch_update():
        yield
        for _ in range(QUEUE_TURNS):
            await asyncio.sleep(0)
    screen.check_idle()
