"""Turn requests into runs, and carry out several side by side."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from aurora_tui.check.known import take_over_baseline
from aurora_tui.clock import Clock
from aurora_tui.errors import RunError
from aurora_tui.launch.consent import Ask, with_consent
from aurora_tui.launch.request import RunRequest
from aurora_tui.runs.context import Work
from aurora_tui.runs.controls import Controls
from aurora_tui.runs.models import Models
from aurora_tui.runs.run import Run, RunResult
from aurora_tui.runs.watcher import Watcher
from aurora_tui.workspace.paths import Workspace

T = TypeVar("T")

WAKE_SECONDS = 0.5
"""How long to wait for runs at a time. On Windows, Ctrl-C does not end an endless wait."""


@dataclass(frozen=True)
class Launcher:
    """The starter of runs in one workspace."""

    workspace: Workspace
    models: Models
    ask: Ask
    clears: bool
    """Whether the work to be done would clear the app's data."""

    @contextmanager
    def prepare(
        self,
        request: RunRequest,
        clock: Clock,
        watcher: Watcher | None = None,
        controls: Controls | None = None,
    ) -> Iterator[Run]:
        """Open the target, get the tester's consent, and yield the run. May raise `DeclinedError`."""
        with request.open_target(clock, request.options.seed) as target:
            options = with_consent(
                request.options,
                target,
                self.workspace,
                self.ask,
                confirmed=request.confirmed,
                clears=self.clears,
            )
            yield Run(
                target, self.workspace, options, self.models, clock, watcher, controls, take_over_baseline
            )


def execute_together(runs: Sequence[Run], work: Work[T]) -> list[RunResult[T]]:
    """Do the work in each run, on a thread of its own. A failure is raised once all have ended."""
    futures = [_in_thread(run, work) for run in runs]
    while wait(futures, WAKE_SECONDS).not_done:
        pass
    return [future.result() for future in futures]


def _in_thread(run: Run, work: Work[T]) -> Future[RunResult[T]]:
    future: Future[RunResult[T]] = Future()

    def execute() -> None:
        try:
            future.set_result(run.execute(work))
        except Exception as error:  # noqa: BLE001 - raised again by `result`
            future.set_exception(error)
        except BaseException as error:  # noqa: BLE001 - such as `pytest.fail` in a tester's property
            future.set_exception(RunError(f"The run was ended by {error!r}."))

    # A daemon, unlike an executor's thread, lets a second Ctrl-C end the program.
    threading.Thread(target=execute, daemon=True).start()
    return future
