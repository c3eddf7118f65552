"""A run from start to end: connect, do the work, and leave the phone as it was found."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import datetime

from aurora_tui.clock import Clock
from aurora_tui.device.android.phones import connect
from aurora_tui.device.device import ActionError, Device
from aurora_tui.errors import AuroraError, InputError, PhoneError, RunError
from aurora_tui.events import ActionSent, RunEnded, RunStarted
from aurora_tui.explorers.choice import BUILT_IN
from aurora_tui.runs.context import Rules, RunContext, Work
from aurora_tui.runs.controls import Controls
from aurora_tui.runs.dispatcher import Dispatcher, RunOver
from aurora_tui.runs.loop import Loop
from aurora_tui.runs.models import Models
from aurora_tui.runs.monitor import Monitor
from aurora_tui.runs.options import RunOptions, Target
from aurora_tui.runs.recorder import Recorder
from aurora_tui.runs.tracker import ScreenTracker
from aurora_tui.runs.watcher import Watcher
from aurora_tui.screen.actions import Launch, as_record
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.run_log import RunFolder
from aurora_tui.workspace.settings import Settings


def explore(context: RunContext) -> None:
    Loop(context).run()


class Run:
    def __init__(
        self,
        target: Target,
        workspace: Workspace,
        options: RunOptions,
        models: Models,
        clock: Clock,
        watcher: Watcher | None = None,
    ) -> None:
        self.controls = Controls()
        self._target = target
        self._workspace = workspace
        self._options = options
        self._models = models
        self._clock = clock
        self._watcher = watcher or Watcher()

    def execute(self, work: Work = explore) -> Recorder:
        """Block until the work is done, the budget spent or the run stopped. See the result's `stats`."""
        settings = Settings.load(self._workspace)
        with closing(
            connect(self._target.server, self._target.serial, self._clock, waiting=self._waiting)
        ) as device:
            persona = settings.personas.get(device.serial, self._options.persona)
            options = self._options = replace(self._options, persona=persona)
            personal = device.physical and not options.test_phone
            if personal and options.explorer != BUILT_IN:
                reason = self._target.reason_for_care(device.serial)
                raise InputError(
                    f"Outside generators ignore the safety list, and {reason}; give --test-phone."
                )
            app = self._find_app(device)
            rules = Rules(self._workspace, app, persona, personal=personal)
            with self._recording(device, app, rules) as recorder:
                recorder.record(self._drive(device, app, rules, settings, recorder, work))
            return recorder

    def _waiting(self, _seconds: float) -> None:
        """The phone is out of reach."""
        if self.controls.stopped:
            raise PhoneError("The run was stopped while it waited for the phone.")
        if self._target.host:
            self._target.host.revive()

    def _find_app(self, device: Device) -> str:
        return device.install(self._target.apk) if self._target.apk else self._target.package_on(device)

    @contextmanager
    def _recording(self, device: Device, app: str, rules: Rules) -> Iterator[Recorder]:
        options, now = self._options, datetime.now().astimezone()
        folder = RunFolder.at(options.resume) if options.resume else RunFolder.create(self._workspace, now)
        with folder.appending():
            recorder = Recorder(folder, self._clock, rules.values, self._watcher)
            if (earlier := recorder.stats.started) and earlier.app != app:
                raise InputError.at(folder.path, f"this is a run of {earlier.app}, not of {app}")
            self._watcher.began(folder)
            how = (options.seed, options.explorer, options.navigator)
            started = now.isoformat(timespec="seconds")
            recorder.record(RunStarted(app, device.serial, *how, started, options.actions, options.minutes))
            try:
                yield recorder
            except AuroraError as error:
                # The cause may be a full disk.
                with suppress(RunError):
                    recorder.record(RunEnded("failed", str(error)))
                raise

    def _drive(
        self, device: Device, app: str, rules: Rules, settings: Settings, recorder: Recorder, work: Work
    ) -> RunEnded:
        options, clock, watcher = self._options, self._clock, self._watcher
        monitor = Monitor(device, app, recorder, self._target, options.coverage_file)
        # A run that is resumed with no actions left only has its bugs to replay.
        is_spent = options.actions is not None and recorder.stats.actions >= options.actions
        try:
            # Launch before the first look, so that whatever else is open on the phone is never stored.
            recorder.record(
                ActionSent("replay" if is_spent else "run", as_record(Launch(app)), "start the app")
            )
            with suppress(ActionError):
                device.perform(Launch(app))
            tracker = ScreenTracker(device, app, self._models, recorder, clock, watcher)
            dispatcher = Dispatcher(
                device, app, tracker, recorder, options, self.controls, clock, watcher, rules.guard
            )
            work(
                RunContext(
                    dispatcher, monitor, rules, self._models, self._workspace, self._target, settings.of(app)
                )
            )
        except RunOver as over:
            monitor.poll()
            return RunEnded(over.reason)
        except KeyboardInterrupt:
            return RunEnded("stopped")
        return RunEnded("done")
