"""Tarpits gathered by the screen that they were on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from aurora_tui.events import Outcome
from aurora_tui.runs.report.account import Account, Struggle


@dataclass
class Pit:
    account: Account
    first: Struggle
    endings: Counter[tuple[Outcome | None, tuple[str, ...]]] = field(default_factory=Counter)
    """By outcome and the heuristics that were tried, in order."""

    @property
    def picture(self) -> Path | None:
        return self.account.folder.picture_of(self.first.found.screen)

    @property
    def failures(self) -> int:
        return sum(count for (outcome, _), count in self.endings.items() if outcome in ("changed", "stuck"))


def pits_of(accounts: Sequence[Account]) -> dict[str, Pit]:
    """By layout. Those that held the runs most often come first, the rest in the order they were met."""
    pits: dict[str, Pit] = {}
    for account in accounts:
        for struggle in account.struggles:
            pit = pits.setdefault(struggle.layout, Pit(account, struggle))
            pit.endings[struggle.outcome, tuple(struggle.tried)] += 1
    return dict(sorted(pits.items(), key=lambda item: -item[1].failures))
