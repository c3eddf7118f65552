"""Try every call of `Device` on a phone, without pressing a control or deleting anything that was there."""

import platform
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from aurora_tui.clock import Clock
from aurora_tui.device.android.device import AndroidDevice
from aurora_tui.device.apk import package_of
from aurora_tui.doctor.diagnosis import Status
from aurora_tui.errors import AuroraError, PhoneError
from aurora_tui.screen import Point, Screen, Widget
from aurora_tui.screen.actions import Action, Key, Launch, LongPress, Restart, Rotate, Swipe, Tap, Type

SETTINGS = "com.android.settings"
AWKWARD_WORDS = ("two  spaces", "$HOME;'\"", "ü")
SAMPLE_TEXT = "Aurora 7 ü"
ALWAYS_TOUCHABLE = ("ListView", "GridView", "WebView", "SeekBar")
LOOKS = 10
LOOK_SECONDS = 0.5

LIBRARIES = ("aurora-tui", "adbutils", "uiautomator2")


@dataclass(frozen=True)
class SelfTestStep:
    """The result of trying one call."""

    call: str
    status: Status
    seconds: float
    detail: str
    """What happened.

    It never holds a screen's text or the names of other apps, since it is meant to be published.
    """


class _NotTried(Exception):  # noqa: N818  (a decision, not an error)
    """There is no harmless way to try the call here."""


class SelfTest:
    """A harmless trial of every call on one phone."""

    def __init__(self, device: AndroidDevice, clock: Clock, app: str | None, apk: Path | None) -> None:
        """`app` is opened and stopped. `apk` is installed and removed again, unless its app is there."""
        self._device = device
        self._clock = clock
        self._app = app or SETTINGS
        self._apk = apk

    def steps(self) -> Iterator[SelfTestStep]:
        """Try the calls in turn, and yield the result of each."""
        calls: dict[str, Callable[[], str]] = {
            "shell": self._shell,
            "spawn": self._spawn,
            "apps": self._apps,
            "hold": self._hold,
            "launch": lambda: self._open(Launch),
            "observe": self._observe,
            "screenshot": self._screenshot,
            "tap": lambda: self._touch(Tap),
            "long press": lambda: self._touch(LongPress),
            "swipe": lambda: self._touch(lambda at: Swipe(at, Point(at.x + 1, at.y))),
            "type": self._type,
            "rotate": self._rotate,
            "restart": lambda: self._open(Restart),
            "release": self._release,
            "key": self._press_home,
            "read log": self._read_log,
            "read build": self._read_build,
            "stop": self._stop,
            "save apk": self._save_apk,
            "install, clear": self._install_and_clear,
            "incidents": lambda: f"{len(self._device.incidents())} during this test",
        }
        return (self._try(name, call) for name, call in calls.items())

    def _try(self, name: str, call: Callable[[], str]) -> SelfTestStep:
        began = self._clock.now()
        status: Status
        try:
            status, detail = "ok", call()
        except _NotTried as reason:
            status, detail = "skipped", str(reason)
        except AuroraError as error:
            status, detail = "failed", str(error).replace(self._device.serial, "SERIAL")
        return SelfTestStep(name, status, round(self._clock.now() - began, 2), detail)

    def _shell(self) -> str:
        if self._device.shell("echo", *AWKWARD_WORDS).strip() != " ".join(AWKWARD_WORDS):
            raise PhoneError("Words did not reach the command as they were.")
        return "quoting holds"

    def _spawn(self) -> str:
        # Spawning waits for a first line, and the log may be empty.
        self._device.shell("log", "-t", "aurora-tui", "self-test")
        process = self._device.spawn("logcat", "-T", "1")
        try:
            if not (process.read() and process.running):
                raise PhoneError("The program did not start, or its output was lost.")
        finally:
            process.stop()
        return "started, read and stopped"

    def _apps(self) -> str:
        if not (apps := self._device.apps()):
            raise PhoneError("No app that can be launched was listed.")
        return f"{len(apps)} can be launched"

    def _hold(self) -> str:
        self._device.hold()
        return "uiautomator2 answers"

    def _open(self, action: type[Launch | Restart]) -> str:
        self._device.perform(action(self._installed_app()))
        self._await(lambda screen: screen.package == self._app, "The app did not come to the front")
        return "the app is in front"

    def _observe(self) -> str:
        screen = self._await(lambda screen: bool(screen.activity), "No hierarchy with an activity was read")
        return f"{len(screen.widgets)} widgets on {screen.size.width}×{screen.size.height}"

    def _screenshot(self) -> str:
        picture = self._device.screenshot()
        darkest, lightest = picture.image().convert("L").getextrema()
        if darkest == lightest:
            raise PhoneError("The picture is blank.")
        return f"{picture.suffix[1:]}, {len(picture.data) // 1000} kB"

    def _touch(self, action: Callable[[Point], Action]) -> str:
        screen = self._own_screen()
        spots = (widget.box.centre for widget in screen.top if widget.text and widget.box.area)
        inert = next((spot for spot in spots if not any(_reacts(w, spot) for w in screen.top)), None)
        if inert is None:
            raise _NotTried("every label on the screen is part of a control")
        self._device.perform(action(inert))
        return "taken, on a label that does nothing"

    def _type(self) -> str:
        screen = self._own_screen()
        if not _empty_field(screen) and (search := _search_box(screen)):
            self._device.perform(Tap(search.box.centre))
            screen = self._look()
        if not (field := _empty_field(screen)):
            raise _NotTried("the app's first screen has no empty field or search box")
        self._device.perform(Type(field.box.centre, SAMPLE_TEXT))
        # The keyboard may have moved the field.
        typed = next((w for w in self._look().top if w.editable and w.focused), field)
        self._device.perform(Type(typed.box.centre, ""))
        return "typed, read back and erased"

    def _rotate(self) -> str:
        self._own_screen()
        self._device.perform(Rotate(1))
        turned = self._look().size
        self._device.perform(Rotate(0))
        if turned == self._look().size:
            raise _NotTried("the display did not turn; the app may fix its orientation")
        return "turned and turned back"

    def _release(self) -> str:
        self._device.release()
        try:
            screen = self._look()
        finally:
            self._device.hold()
        if not (screen.picture and screen.activity):
            raise PhoneError("Without UiAutomation, the picture or the activity is missing.")
        return "observed by pixels, and held again"

    def _press_home(self) -> str:
        self._own_screen()
        self._device.perform(Key("home"))
        self._await(lambda screen: screen.package != self._app, "Home did not leave the app")
        return "Home left the app"

    def _read_log(self) -> str:
        failures = self._device.read_log(self._installed_app()).failures
        return f"{len(self._device.recent_log(self._app))} lines of the app, {len(failures)} crashes"

    def _read_build(self) -> str:
        build = self._device.build_of(self._installed_app())
        return (
            f"version {build.version_name or 'unknown'}, {'with' if build.apk_sha256 else 'without'} a hash"
        )

    def _stop(self) -> str:
        self._device.stop(self._installed_app())
        return "taken"

    def _save_apk(self) -> str:
        remote = (
            self._device.shell("pm", "path", self._installed_app())
            .partition("\n")[0]
            .removeprefix("package:")
        )
        if "No such file" in self._device.shell("ls", remote):
            raise _NotTried("the app has no APK file, as on the virtual phone")
        copy = self._device.apk_of(self._app)
        if package_of(copy) != self._app:
            raise PhoneError("The copy is of another app.")
        return f"{copy.stat().st_size // 1000} kB"

    def _install_and_clear(self) -> str:
        if not self._apk:
            raise _NotTried("needs --apk with an app that is not on the phone")
        package = package_of(self._apk)
        # With -u, also apps that were removed and whose data was kept.
        if f"package:{package}" in self._device.shell("pm", "list", "packages", "-u").split():
            raise _NotTried("the app of --apk is on the phone, and its data is left alone")
        self._device.install(self._apk)
        try:
            self._device.clear(package)
        finally:
            self._device.shell("pm", "uninstall", package)
        return "installed, cleared and removed"

    def _installed_app(self) -> str:
        if all(app.package != self._app for app in self._device.apps()):
            raise _NotTried("needs --app with an app that is on the phone")
        return self._device.app(self._app).package

    def _own_screen(self) -> Screen:
        """The screen, if the chosen app is in front.

        Otherwise the call is skipped, so that no other app gets input.
        """
        if (screen := self._look()).package != self._app:
            raise _NotTried("the app is not in front")
        return screen

    def _look(self) -> Screen:
        return self._await(lambda _screen: True, "The screen could not be read")

    def _await(self, wanted: Callable[[Screen], bool], failure: str) -> Screen:
        for _ in range(LOOKS):
            if (screen := self._device.observe()) and wanted(screen):
                return screen
            self._clock.sleep(LOOK_SECONDS)
        raise PhoneError(f"{failure}; is the phone locked?")


def _reacts(widget: Widget, spot: Point) -> bool:
    is_control = widget.clickable or widget.long_clickable or widget.checkable or widget.editable
    return widget.box.contains(spot) and (is_control or widget.class_name.endswith(ALWAYS_TOUCHABLE))


def _empty_field(screen: Screen) -> Widget | None:
    fields = (widget for widget in screen.top if widget.editable and widget.enabled and not widget.password)
    # An empty field gives its hint as its text, and before Android 8 no hint beside it.
    return next((field for field in fields if not field.has_own_text or "search" in field.name), None)


def _search_box(screen: Screen) -> Widget | None:
    return next((widget for widget in screen.top if widget.clickable and "search" in widget.name), None)


def versions_of(device: AndroidDevice) -> dict[str, str]:
    """The versions of the libraries, the computer and the phone.

    The phone's serial and owner are left out.
    """

    def asked(name: str) -> str:
        return device.shell("getprop", f"ro.{name}").strip()

    kind = "physical" if device.physical else "emulated"
    return {
        **{library: version(library) for library in LIBRARIES},
        "Python": platform.python_version(),
        "computer": f"{platform.system()} {platform.release()} {platform.machine()}",
        "phone": f"{asked('product.manufacturer')} {asked('product.model')} ({kind})",
        "Android": f"{asked('build.version.release')} (API {asked('build.version.sdk')})",
    }


def as_markdown(versions: Mapping[str, str], steps: Sequence[SelfTestStep]) -> str:
    """A self-test as Markdown for a bug report.

    It is indented as code, so that nothing the phone said is markup.
    """
    lines = [
        *(f"{name:<16}{value}" for name, value in versions.items()),
        "",
        *(f"{step.call:<16}{step.status:<8}{step.seconds:6.2f} s  {step.detail}" for step in steps),
    ]
    code = "\n".join(f"    {' '.join(line.splitlines())}".rstrip() for line in lines)
    return f"### aurora-tui self-test\n\n{code}\n"
