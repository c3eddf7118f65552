"""What the tester asks to be run: on which phones, from which seed, and for how long."""

from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

from aurora_tui.clock import Clock
from aurora_tui.errors import InputError
from aurora_tui.runs.options import RunOptions, Target
from aurora_tui.runs.stats import RunStats
from aurora_tui.workspace.run_log import RunFolder

DEFAULT_MINUTES = 10
RESUMED_OPTIONS = (("seed",), ("explorer",), ("navigator",), ("actions", "minutes"))
"""What a resumed run keeps. Changing one option of a group drops the whole group."""

OpenTarget = Callable[[Clock, int], AbstractContextManager[Target]]
"""Opens a target for a run with this clock and this seed."""


@dataclass(frozen=True)
class RunRequest:
    """A run that is yet to be started."""

    open_target: OpenTarget
    options: RunOptions
    confirmed: bool = False
    """Whether the tester has already agreed to this app on a physical phone."""

    def again(self, phones: int) -> "RunRequest":
        """The same run afresh, with a seed that none of so many phones has had."""
        return replace(self, options=replace(self.options, seed=self.options.seed + phones, resume=None))


def requests_for(
    targets: Sequence[OpenTarget], options: RunOptions, *, confirmed: bool = False
) -> list[RunRequest]:
    """A request for each phone. Each further phone takes the next seed."""
    if options.resume and len(targets) > 1:
        raise InputError("A run's folder is one phone's, so --resume takes one --serial.")
    return [
        RunRequest(target, replace(options, seed=options.seed + number), confirmed)
        for number, target in enumerate(targets)
    ]


def with_budget(options: RunOptions) -> RunOptions:
    """The options, with the default budget if they have none."""
    unlimited = options.actions is None and options.minutes is None
    return replace(options, minutes=DEFAULT_MINUTES) if unlimited else options


def with_baseline(options: RunOptions, folders: Sequence[Path]) -> RunOptions:
    """The options with a baseline. Raises `InputError` if a folder holds no run, before any phone is used."""
    for folder in folders:
        RunFolder.at(folder)
    return replace(options, baseline=tuple(folders))


def resumed(options: RunOptions, folder: Path, changed: Collection[str]) -> RunOptions:
    """The options with which a run goes on: its own, but for those that the tester has `changed`."""
    started = RunStats.of(RunFolder.at(folder).entries()).started
    if started is None:
        raise InputError.at(folder, "this run never started, so there is nothing to resume")
    kept = [name for group in RESUMED_OPTIONS if set(group).isdisjoint(changed) for name in group]
    return replace(options, resume=folder, **{name: getattr(started, name) for name in kept})
