"""The report's tables: tarpits by screen, and how each property fared."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from aurora_tui.events import Outcome, Verdict
from aurora_tui.report.record import RunRecord, TarpitVisit


@dataclass
class TarpitGroup:
    """The tarpits on one page, with the first of them and the run that met it."""

    record: RunRecord
    first: TarpitVisit
    endings: Counter[tuple[Outcome | None, tuple[str, ...]]] = field(default_factory=Counter)
    """The number of tarpits, by outcome and by the heuristics that were tried, in order."""

    @property
    def picture(self) -> Path | None:
        """The picture of the first tarpit's screen, if it was stored."""
        return self.record.folder.picture_of(self.first.found.screen)

    @property
    def failures(self) -> int:
        """How many of the tarpits ended without an escape."""
        return sum(count for (outcome, _), count in self.endings.items() if outcome in ("changed", "stuck"))


def group_tarpits(records: Sequence[RunRecord]) -> dict[str, TarpitGroup]:
    """The tarpits of some runs by page. Those that held most often come first, the rest as they were met."""
    groups: dict[str, TarpitGroup] = {}
    for record in records:
        for visit in record.tarpit_visits:
            group = groups.setdefault(visit.page, TarpitGroup(record, visit))
            group.endings[visit.outcome, tuple(visit.tried)] += 1
    return dict(sorted(groups.items(), key=lambda item: -item[1].failures))


@dataclass(frozen=True)
class PropertySummary:
    """The verdicts of one property in some runs."""

    name: str
    title: str
    required: bool
    counts: Counter[Verdict]
    inconclusive_reason: str
    """The commonest reason for an inconclusive check."""

    @property
    def decided(self) -> bool:
        """Whether any check passed or was violated."""
        return bool(self.counts["passed"] or self.counts["violated"])


def property_summaries(records: Sequence[RunRecord]) -> list[PropertySummary]:
    """A summary of each property that any run had: violated ones first, then those without a verdict."""
    loaded = [record.stats.properties for record in records if record.stats.properties]
    titles = {name: name for record in records for name in record.stats.verdicts}
    titles |= {name: title for each in loaded for name, title in each.titles.items()}
    required = {name for each in loaded for name in each.required}
    summaries = []
    for name, title in titles.items():
        counts: Counter[Verdict] = Counter()
        inconclusive_reasons: Counter[str] = Counter()
        for record in records:
            counts.update(record.stats.verdicts.get(name))
            inconclusive_reasons.update(record.inconclusive_reasons.get(name))
        inconclusive_reason = max(inconclusive_reasons, key=inconclusive_reasons.__getitem__, default="")
        summaries.append(PropertySummary(name, title, name in required, counts, inconclusive_reason))
    return sorted(summaries, key=lambda each: (not each.counts["violated"], each.decided, each.name))
