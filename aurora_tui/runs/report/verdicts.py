"""How each property fared."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from aurora_tui.events import Verdict
from aurora_tui.runs.report.account import Account


@dataclass(frozen=True)
class Standing:
    name: str
    title: str
    required: bool
    counts: Counter[Verdict]
    doubt: str
    """The commonest reason for an inconclusive check."""

    @property
    def decided(self) -> bool:
        return bool(self.counts["passed"] or self.counts["violated"])


def standings_of(accounts: Sequence[Account]) -> list[Standing]:
    """Violated properties first, then those without a verdict. The runs may have checked different ones."""
    loaded = [account.tally.properties for account in accounts if account.tally.properties]
    titles = {name: name for account in accounts for name in account.tally.verdicts}
    titles |= {name: title for each in loaded for name, title in each.titles.items()}
    required = {name for each in loaded for name in each.required}
    standings = []
    for name, title in titles.items():
        counts: Counter[Verdict] = Counter()
        doubts: Counter[str] = Counter()
        for account in accounts:
            counts.update(account.tally.verdicts.get(name))
            doubts.update(account.doubts.get(name))
        doubt = max(doubts, key=doubts.__getitem__, default="")
        standings.append(Standing(name, title, name in required, counts, doubt))
    return sorted(standings, key=lambda each: (not each.counts["violated"], each.decided, each.name))
