"""Report a generator's deaths, and give up on one that keeps dying."""

from collections.abc import Iterable

from aurora_tui.device.hands import Hands
from aurora_tui.errors import RunError
from aurora_tui.events import Notice

MAX_DEATHS = 3
LAST_WORDS_LENGTH = 200
ROUTINE = (":Sending ", ":Switch: ", "Sleeping for ")


class Deaths:
    def __init__(self, tool: str) -> None:
        self._tool = tool
        self._in_a_row = 0

    def forgive(self) -> None:
        self._in_a_row = 0

    def record(self, hands: Hands, cause: str) -> None:
        self._in_a_row += 1
        if self._in_a_row >= MAX_DEATHS:
            raise RunError(f"{self._tool} failed {MAX_DEATHS} times in a row ({cause}).")
        hands.note(Notice(f"{self._tool} failed and will be restarted ({cause})."))


def last_words(lines: Iterable[str]) -> str:
    """The last line that says something, leaving out the frames of a Java trace."""
    said = [text for line in lines if (text := line.strip()) and not text.startswith(("at ", "... "))]
    if not said or said[-1].startswith(ROUTINE):
        return "no message"
    return "".join(filter(str.isprintable, said[-1]))[:LAST_WORDS_LENGTH].rstrip(".")
