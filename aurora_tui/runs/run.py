"""A run from start to end: connect, do the work, and leave the phone as it was found."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from importlib.metadata import version
from typing import Generic, TypeVar

from aurora_tui.clock import Clock
from aurora_tui.device.device import Device
from aurora_tui.errors import AuroraError, InputError, PhoneError, RunError
from aurora_tui.events import Build, RunEnded, RunStarted
from aurora_tui.explorers.choice import BUILT_IN, clears_data
from aurora_tui.runs.codes import OneTimeCodes
from aurora_tui.runs.context import RunContext, Work
from aurora_tui.runs.controls import Controls
from aurora_tui.runs.dispatcher import Dispatcher, RunOver
from aurora_tui.runs.links import Links
from aurora_tui.runs.loop import Loop
from aurora_tui.runs.models import Models
from aurora_tui.runs.monitor import Monitor
from aurora_tui.runs.options import RunOptions, Target
from aurora_tui.runs.recorder import Recorder
from aurora_tui.runs.rules import Rules
from aurora_tui.runs.stats import RunStats
from aurora_tui.runs.tracker import ScreenTracker
from aurora_tui.runs.watcher import Watcher, Watchers
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.run_log import RunFolder
from aurora_tui.workspace.settings import AppSettings, Settings, consent_to_clear

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

COMMIT_VARIABLES = (
    *("AURORA_COMMIT", "GITHUB_SHA", "CI_COMMIT_SHA", "BITBUCKET_COMMIT", "CIRCLE_SHA1"),
    *("BUILD_SOURCEVERSION", "BUILDKITE_COMMIT", "GIT_CLONE_COMMIT_HASH", "GIT_COMMIT"),
)
"""Where the commit is told: by the tester, GitHub, GitLab, Bitbucket, CircleCI, Azure,
Buildkite, Bitrise and Jenkins.
"""


@dataclass(frozen=True)
class RunResult(Generic[T_co]):
    """A finished run's folder, statistics and return value."""

    folder: RunFolder
    stats: RunStats
    value: T_co | None
    """What its work returned, or None if the budget or the tester ended it first."""
    error: RunError | None = None
    """What ended a run that had found a bug. In any other run it is raised."""


def explore(context: RunContext) -> None:
    """Explore until the run ends. This is the `Work` of a run without a task."""
    Loop(context, starts_over=True).run()


class Run:
    """One run of one app on one phone."""

    def __init__(
        self,
        target: Target,
        workspace: Workspace,
        options: RunOptions,
        models: Models,
        clock: Clock,
        watcher: Watcher | None = None,
        controls: Controls | None = None,
        preparation: Work[None] = lambda _: None,
    ) -> None:
        """Set the run up. Its `preparation` is done once it has a folder, before the app is started."""
        self.options = options
        self.controls = controls or Controls()
        self.target = target
        self._workspace = workspace
        self._models = models
        self._clock = clock
        self._preparation = preparation
        self._watchers = Watchers(watcher or Watcher())

    def execute(self, work: Work[T]) -> RunResult[T]:
        """Connect and do the work.

        This blocks until it is done, the budget is spent or the run is stopped.
        """
        settings = Settings.load(self._workspace)
        with closing(self.target.phone.connect(self._clock, self._wait_for_phone)) as device:
            persona = settings.personas.get(device.serial, self.options.persona)
            self.options = replace(self.options, persona=persona)
            personal = self.options.is_personal(device)
            if personal and self.options.explorer != BUILT_IN:
                reason = self.target.reason_for_care(device.serial)
                raise InputError(
                    f"Outside generators ignore the safety list, and {reason}; give --test-phone."
                )
            app = self.target.install_on(device)
            consent = consent_to_clear(self._workspace, app, device.serial if personal else None)
            if clears_data(self.options.explorer) and not self.target.may_clear(consent):
                raise InputError(
                    f"APE deletes the app's data by itself, so it needs clear_data = true under "
                    f'[apps."{app}"] in {self._workspace.settings}.'
                )
            if self.options.explorer != BUILT_IN and device.adb:
                device.adb.expect_generator()
            app_settings = replace(settings.of(app), clear_data=consent)
            rules = Rules(self._workspace, app, persona, lambda: self._models.encoder, personal=personal)
            with self._recording(device, app, rules) as recorder:
                context = self._context(device, app, rules, app_settings, recorder)
                rules.values.new_code = OneTimeCodes(context)
                self._preparation(context)
                return _carry_out(work, context)

    def _wait_for_phone(self, _seconds: float) -> None:
        if self.controls.stopped:
            raise PhoneError("The run was stopped while it waited for the phone.")
        if self.target.host:
            self.target.host.revive()

    @contextmanager
    def _recording(self, device: Device, app: str, rules: Rules) -> Iterator[Recorder]:
        options, now = self.options, datetime.now().astimezone()
        build = self._build(device, app)
        folder = RunFolder.at(options.resume) if options.resume else RunFolder.create(self._workspace, now)
        with folder.appending():
            recorder = Recorder(folder, self._clock, rules.values, self._watchers)
            if (earlier := recorder.stats.started) and earlier.app != app:
                raise InputError.at(folder.path, f"this is a run of {earlier.app}, not of {app}")
            self._watchers.began(folder)
            how = (options.seed, options.explorer, options.navigator)
            started = now.isoformat(timespec="seconds")
            recorder.record(
                RunStarted(app, device.serial, *how, started, options.actions, options.minutes, build)
            )
            try:
                yield recorder
            except AuroraError as error:
                # If the cause is a full disk, the ending cannot be logged.
                with suppress(RunError):
                    recorder.record(RunEnded("failed", str(error)))
                raise

    def _build(self, device: Device, app: str) -> Build:
        commit = next(filter(None, map(os.environ.get, COMMIT_VARIABLES)), "")
        build = replace(device.build_of(app), commit=commit, aurora=version("aurora-tui"))
        # The app that shows a web page says nothing of that page.
        return replace(build, version_name="", version_code=None, apk_sha256="") if self.target.url else build

    def _context(
        self, device: Device, app: str, rules: Rules, settings: AppSettings, recorder: Recorder
    ) -> RunContext:
        options, clock, watchers = self.options, self._clock, self._watchers
        tracker = ScreenTracker(device, app, self._models, recorder, clock, watchers)
        links = Links(app, self.target, rules.values, settings.start_link)
        return RunContext(
            app=app,
            target=self.target,
            options=options,
            workspace=self._workspace,
            settings=settings,
            rules=rules,
            models=self._models,
            clock=clock,
            device=device,
            tracker=tracker,
            monitor=Monitor(device, app, recorder, self.target, options.coverage_file),
            recorder=recorder,
            dispatcher=Dispatcher(
                device, app, tracker, recorder, options, self.controls, clock, watchers, rules, links
            ),
            controls=self.controls,
            watchers=watchers,
        )


def _carry_out(work: Work[T], context: RunContext) -> RunResult[T]:
    """Start the app, do the work, and log how that ended."""
    recorder, value, failure = context.recorder, None, None
    try:
        value, ending = _work_to_end(work, context)
    except RunError as error:
        if not isinstance(error, PhoneError):
            with suppress(RunError):
                context.monitor.poll()
        if not recorder.stats.bugs:
            raise
        failure, ending = error, RunEnded("failed", str(error))
    recorder.record(ending)
    return RunResult(recorder.folder, recorder.stats, value, failure)


def _work_to_end(work: Work[T], context: RunContext) -> tuple[T | None, RunEnded]:
    try:
        context.dispatcher.launch()
        return work(context), RunEnded("done")
    except RunOver as over:
        context.monitor.poll()
        return None, RunEnded(over.reason)
    except KeyboardInterrupt:
        return None, RunEnded("stopped")
