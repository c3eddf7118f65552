"""The report's tables: tarpits by screen, and how each property fared."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from aurora_tui.events import Outcome, Verdict
from aurora_tui.report.record import RunRecord, TarpitVisit


@dataclass
class TarpitGroup:
    record: RunRecord
    first: TarpitVisit
    endings: Counter[tuple[Outcome | None, tuple[str, ...]]] = field(default_factory=Counter)
    """By outcome and the heuristics that were tried, in order."""

    @property
    def picture(self) -> Path | None:
        return self.record.folder.picture_of(self.first.found.screen)

    @property
    def failures(self) -> int:
        return sum(count for (outcome, _), count in self.endings.items() if outcome in ("changed", "stuck"))


def group_tarpits(records: Sequence[RunRecord]) -> dict[str, TarpitGroup]:
    """By layout. Those that held the runs most often come first, the rest in the order they were met."""
    groups: dict[str, TarpitGroup] = {}
    for record in records:
        for visit in record.tarpit_visits:
            group = groups.setdefault(visit.page, TarpitGroup(record, visit))
            group.endings[visit.outcome, tuple(visit.tried)] += 1
    return dict(sorted(groups.items(), key=lambda item: -item[1].failures))


@dataclass(frozen=True)
class PropertySummary:
    name: str
    title: str
    required: bool
    counts: Counter[Verdict]
    doubt: str
    """The commonest reason for an inconclusive check."""

    @property
    def decided(self) -> bool:
        return bool(self.counts["passed"] or self.counts["violated"])


def property_summaries(records: Sequence[RunRecord]) -> list[PropertySummary]:
    """Violated properties first, then those without a verdict. The runs may have checked different ones."""
    loaded = [record.stats.properties for record in records if record.stats.properties]
    titles = {name: name for record in records for name in record.stats.verdicts}
    titles |= {name: title for each in loaded for name, title in each.titles.items()}
    required = {name for each in loaded for name in each.required}
    summaries = []
    for name, title in titles.items():
        counts: Counter[Verdict] = Counter()
        doubts: Counter[str] = Counter()
        for record in records:
            counts.update(record.stats.verdicts.get(name))
            doubts.update(record.doubts.get(name))
        doubt = max(doubts, key=doubts.__getitem__, default="")
        summaries.append(PropertySummary(name, title, name in required, counts, doubt))
    return sorted(summaries, key=lambda each: (not each.counts["violated"], each.decided, each.name))
