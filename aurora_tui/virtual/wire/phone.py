"""One phone on the server: a handset, and the parts of Android that do not depend on what it shows."""

import math
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Literal

from aurora_tui.clock import Clock
from aurora_tui.screen import Box
from aurora_tui.virtual import costs
from aurora_tui.virtual.handset import Handset, Package
from aurora_tui.virtual.wire.apk import Manifest
from aurora_tui.virtual.wire.channel import Channel
from aurora_tui.virtual.wire.faults import Fault, Faults, Schedule
from aurora_tui.virtual.wire.jobs import Job, Process
from aurora_tui.virtual.wire.keys import CHARACTERS
from aurora_tui.virtual.wire.screenshots import Screenshots
from aurora_tui.virtual.wire.storage import Storage
from aurora_tui.virtual.wire.strokes import Stroke

State = Literal["device", "unauthorized", "offline"]

DEFAULT_SERIAL = "virtual-1"
BOOT = datetime(2025, 1, 6, 9, 0, tzinfo=UTC)
"""The date when the clock reads zero. It is fixed so that logs repeat."""
KEYBOARD = "com.google.android.inputmethod.latin/com.android.inputmethod.latin.LatinIME"
LONG_PRESS_SECONDS = 0.4
TOUCH_SLOP_INCHES = 8 / 160
HUNG_UP = 129
API_LEVELS = {7: 24, 8: 26, 9: 28, 10: 29, 11: 30, 12: 31, 13: 33, 14: 34, 15: 35, 16: 36}
DEFAULT_ANDROID = 14
BOOT_ID = "/proc/sys/kernel/random/boot_id"
STARTING_SECONDS = 10
"""The last seconds of a reboot, in which adb reaches the phone but Android's services do not answer."""
ALREADY_REGISTERED = (
    "java.lang.IllegalStateException: UiAutomationService "
    "android.accessibilityservice.IAccessibilityServiceClient$Stub$Proxy@5deffd5already registered!\n"
    "\tat android.os.Parcel.createExceptionOrNull(Parcel.java:3065)\n"
    "\tat android.app.UiAutomation.connect(UiAutomation.java:315)"
)


class AutomationTakenError(Exception):
    """Another program holds UiAutomation, which has one holder at a time."""


class InjectionRefusedError(Exception):
    """The phone refuses a touch or a key press, under the `refused-input` fault."""

    def __init__(self) -> None:
        super().__init__(
            "java.lang.SecurityException: Injecting to another application requires INJECT_EVENTS permission"
        )


class Phone:
    """A virtual phone: a handset with its clock, files, settings, shell processes and faults."""

    def __init__(
        self,
        handset: Handset,
        clock: Clock,
        serial: str = DEFAULT_SERIAL,
        state: State = "device",
        *,
        android: int = DEFAULT_ANDROID,
        faults: Schedule | None = None,
        emulator: bool = True,
    ) -> None:
        self.handset = handset
        self.clock = clock
        self.serial = serial
        self.android = android
        self.emulator = emulator
        """Whether its properties say that it is an emulator."""
        self.faults = Faults(clock.now, faults)
        self.channels: set[Channel] = set()
        """The connections that are open to it."""
        self.calls = 0
        """How many shell commands and HTTP requests it has been sent, pings apart."""
        self._state = state
        self.now = 0.0
        """The time that the handset has reached, which is behind the clock while background jobs catch up."""
        self.storage = Storage(self.timestamp)
        self.screenshots = Screenshots(handset, self.faults)
        self.clipboard: str | None = None
        self.settings = {
            "system": {"accelerometer_rotation": "1", "user_rotation": "0", "screen_brightness": "102"},
            "secure": {"default_input_method": KEYBOARD, "enabled_input_methods": KEYBOARD},
            "global": {"adb_enabled": "1", "airplane_mode_on": "0", "stay_on_while_plugged_in": "0"},
        }
        self.processes: dict[int, Process] = {}
        self.sideloaded: dict[str, Package] = {}
        """The packages installed from APKs that the handset does not know, and cannot run."""
        self.manifests: dict[str, Manifest] = {}
        """The manifest of the last APK that was installed for a package."""
        self.uninstalled: set[str] = set()
        self.ports: dict[int, Callable[[bytes], bytes]] = {}
        """What answers an HTTP request on each listening port."""
        self._automation_held = False
        self._scheduled: list[Job] = []
        self._catching_up = False
        self._lock = threading.RLock()
        self.boot()

    @property
    def state(self) -> State:
        """The state that `adb devices` lists, which a fault may make `offline`."""
        gone = Fault.OFFLINE in self.faults or self.faults.left(Fault.REBOOT) > STARTING_SECONDS
        return "offline" if gone else self._state

    @state.setter
    def state(self, state: State) -> None:
        self._state = state

    @property
    def booted(self) -> bool:
        """Whether Android's services answer, which they do not during a reboot."""
        return Fault.REBOOT not in self.faults

    @property
    def api_level(self) -> int:
        """The API level of its version of Android."""
        return API_LEVELS[self.android]

    @property
    def date(self) -> datetime:
        """The phone's date and time."""
        return BOOT + timedelta(seconds=self.now)

    @property
    def timestamp(self) -> int:
        """The phone's date and time, in seconds since 1970."""
        return int(self.date.timestamp())

    @contextmanager
    def up_to_date(self) -> Iterator[None]:
        """Lock the phone for one thread, after doing everything that the clock has made due."""
        with self._lock:
            self.run_due_jobs()
            self._advance(self.clock.now())
            yield

    def boot(self) -> None:
        """Write the boot id, which changes with each reboot."""
        identity = uuid.uuid5(uuid.NAMESPACE_OID, f"{self.serial} {self.faults.struck[Fault.REBOOT]}")
        self.storage.provide(BOOT_ID, f"{identity}\n".encode(), self.timestamp)

    def begin_request(self) -> list[Fault]:
        """Count a request, and return the faults that begin with it."""
        with self._lock:
            return self.faults.begin_request()

    def count_call(self) -> None:
        """Count a shell command or an HTTP request."""
        with self._lock:
            self.calls += 1

    def spend(self, seconds: float) -> None:
        """Charge the clock from inside `up_to_date`. Background jobs never move it."""
        if not self._catching_up:
            self.clock.charge(seconds)
            self.run_due_jobs()
            self._advance(self.clock.now())

    def let_pass(self, seconds: float) -> None:
        """Wait from inside `up_to_date`, leaving the phone to others meanwhile."""
        self._lock.release()
        try:
            self.clock.sleep(seconds)
        finally:
            self._lock.acquire()
        self.spend(0)

    def schedule(self, job: Job, delay: float = 0.0) -> None:
        """Have a job go on in the background as the clock moves, starting after `delay`."""
        job.follows_clock, job.due = True, self.now + delay
        self._scheduled.append(job)

    def detach(self, job: Job) -> None:
        """Start a background job at once, so that the next command finds it running."""
        self.schedule(job)
        self._step(job)

    def run_due_jobs(self) -> None:
        """Run the steps of background jobs that are due, and send their output.

        Each runs at its own time, so that the outcome does not depend on when this is called.
        """
        with self._lock:
            if not self._scheduled:
                return
            now = self.clock.now()
            self._run_until(now)
            # Noticing a closed socket here, not in its thread, frees UiAutomation before the next call.
            for job in self._scheduled:
                if job.hung_up():
                    job.abort(HUNG_UP)
                else:
                    job.deliver()
            self._scheduled = [job for job in self._scheduled if job.status is None]

    def kill(self, process: Process, signal: int) -> None:
        """End a process with a signal, and wake the job that waits for it."""
        process.signal = signal
        del self.processes[process.pid]
        process.program.close()
        process.job.wake(self.now)

    @contextmanager
    def automation(self) -> Iterator[None]:
        """Hold UiAutomation for the length of a block.

        Raises `AutomationTakenError` if it is held already.
        """
        if self._automation_held:
            raise AutomationTakenError
        self._automation_held = True
        try:
            yield
        finally:
            self._automation_held = False

    def packages(self) -> dict[str, Package]:
        """The installed packages, by name."""
        known = {package.name: package for package in self.handset.packages()} | self.sideloaded
        for name, manifest in self.manifests.items():
            known[name] = replace(known[name], version=manifest.version, version_code=manifest.version_code)
        return {name: package for name, package in known.items() if name not in self.uninstalled}

    def stop(self, package: str) -> None:
        """End a package's process."""
        if package not in self.sideloaded:
            self.handset.stop(package)

    def force_stop(self, package: str) -> None:
        """Stop a package as `am force-stop` does, with its cost and its line in the log."""
        self.spend(costs.STOP)
        if package in self.packages():
            self.handset.log.system("ActivityManager", f"Force stopping {package} user=0: from shell")
            self.stop(package)

    def clear(self, package: str) -> None:
        """Stop a package, and forget its data."""
        if package not in self.sideloaded:
            self.handset.clear(package)

    def touch(self, stroke: Stroke) -> None:
        """Put a finger down and lift it, which Android reads as a tap, a long press or a swipe."""
        self._take_input()
        display, at, to = self.handset.display(), stroke.points[0], stroke.points[-1]
        slop = TOUCH_SLOP_INCHES * display.density
        if not Box(0, 0, *display.size).contains(at):
            return
        if math.dist(at, to) > slop:
            self.handset.swipe(at, to, stroke.lifting_speed)
        elif stroke.reach > slop:
            return  # The finger came back to where it began, and so did whatever it dragged.
        elif stroke.seconds >= LONG_PRESS_SECONDS:
            self.handset.long_press(at)
        else:
            self.handset.tap(at)

    def press(self, key: str) -> None:
        """Press a key. A character's key types that character, and `PASTE` types the clipboard."""
        self._take_input()
        if text := (self.clipboard if key == "PASTE" else CHARACTERS.get(key)):
            self.handset.insert_text(text)
        else:
            self.handset.key(key)

    def freeze_rotation(self, rotation: int) -> None:
        """Lock the display at a rotation, given in quarter turns."""
        self.settings["system"] |= {"accelerometer_rotation": "0", "user_rotation": str(rotation)}
        self.apply_rotation()

    def thaw_rotation(self) -> None:
        """Unlock the rotation, which turns the display upright."""
        self.settings["system"]["accelerometer_rotation"] = "1"
        self.apply_rotation()

    def apply_rotation(self) -> None:
        """Turn the handset as the settings say.

        The phone is held upright, so only a frozen rotation turns it.
        """
        system = self.settings["system"]
        wanted = system.get("user_rotation") if system.get("accelerometer_rotation") == "0" else None
        self.handset.rotate(int(wanted) if wanted in ("1", "2", "3") else 0)

    def _take_input(self) -> None:
        if Fault.REFUSED_INPUT in self.faults:
            raise InjectionRefusedError
        self.faults.count_input()

    def _run_until(self, now: float) -> None:
        while due := [job for job in self._scheduled if job.status is None and job.due <= now]:
            job = min(due, key=lambda job: job.due)
            self._advance(job.due)
            self._step(job)

    def _step(self, job: Job) -> None:
        catching_up, self._catching_up = self._catching_up, True
        job.due = math.inf
        try:
            # What the job itself does may wake it.
            if (pause := job.step()) and not job.woken:
                job.due = self.now + pause.seconds
        finally:
            self._catching_up = catching_up

    def _advance(self, now: float) -> None:
        self.now = self.handset.log.time = max(self.now, now)
        self.handset.advance(self.now)
