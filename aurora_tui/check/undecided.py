"""The properties that got no verdict, and why."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from aurora_tui.analysis.messages import as_quotation
from aurora_tui.check.stored_pages import page_name, stored_screen
from aurora_tui.events import LoginAnswered
from aurora_tui.runs.stats import RunStats
from aurora_tui.workspace.run_log import RunFolder
from aurora_tui.workspace.values.columns import spoken_secret


@dataclass(frozen=True)
class Undecided:
    """A property that neither passed nor was violated."""

    name: str
    title: str
    required: bool
    applied: bool
    """Whether it was checked at all."""
    reason: str
    """Why it has no verdict, as a clause."""


def undecided_in(runs: Sequence[tuple[RunFolder, RunStats]]) -> list[Undecided]:
    """The properties that none of some runs decided. It may read a stored screen."""
    whole = RunStats.merged([stats for _, stats in runs])
    if whole.properties is None:
        return []
    titles = {name: title for name, title in whole.properties.titles.items() if not whole.is_decided(name)}
    unreached = _why_unreached(runs) if whole.never_applied else ""
    undecided = []
    for name, title in titles.items():
        applied = name not in whole.never_applied
        reason = _why_inconclusive(whole, name) if applied else unreached
        if whole.refused_login:
            reason = f"{_refusal(whole.refused_login)}, and {reason}"
        undecided.append(Undecided(name, title, name in whole.properties.required, applied, reason))
    return undecided


def by_reason(undecided: Iterable[Undecided]) -> dict[str, list[Undecided]]:
    """Some properties, grouped by why they have no verdict."""
    groups: dict[str, list[Undecided]] = {}
    for each in undecided:
        groups.setdefault(each.reason, []).append(each)
    return groups


def _refusal(answer: LoginAnswered) -> str:
    said = f" ({as_quotation(answer.text)})" if answer.text else ""
    return f"the {spoken_secret(answer.column)} was refused{said}"


def _why_inconclusive(stats: RunStats, name: str) -> str:
    commonest = stats.commonest_reason(name)
    return "every check was inconclusive" + (f", most often with: {commonest}" if commonest else "")


def _why_unreached(runs: Sequence[tuple[RunFolder, RunStats]]) -> str:
    pages = dict.fromkeys(filter(None, (_longest_stay(folder, stats) for folder, stats in runs)))
    return "the precondition never held" + (
        f"; most time was spent on {' and '.join(pages)}" if pages else ""
    )


def _longest_stay(folder: RunFolder, stats: RunStats) -> str:
    """The page of the app where a run spent most time, by its title and its activity, or ""."""
    if not stats.stays:
        return ""
    seen = stats.first_screens[max(stats.stays, key=stats.stays.__getitem__)]
    return page_name(stored_screen(folder.picture_of(seen.screen), seen), seen.activity)
