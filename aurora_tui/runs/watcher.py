"""How a run shows itself."""

from typing import TYPE_CHECKING

from aurora_tui.events import Entry
from aurora_tui.workspace.run_log import RunFolder

if TYPE_CHECKING:
    from aurora_tui.recognize.ranking import Ranking
    from aurora_tui.screen import Screen


class Watcher:
    """Subclasses override what they want to know. Calls come on the run's thread, so they must be quick."""

    live = False
    """Whether someone is looking, so that each screen is worth a fresh picture and a ranking."""

    def began(self, folder: RunFolder) -> None:
        """The run has its folder, which holds earlier events if it is resumed."""

    def logged(self, entry: Entry) -> None:
        """An event was written to the log."""

    def saw(self, screen: "Screen", ranking: "Ranking | None") -> None:
        """A screen came, first without its ranking if that takes time. Only for a `live` watcher."""

    def paused(self, paused: bool) -> None:
        """The run came to rest, or went on."""

    def needs_tester(self) -> None:
        """No heuristic helped, and the run has paused. Only while its controls say `attended`."""
