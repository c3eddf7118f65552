"""List, install, start and stop a phone's apps."""

import re
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from aurora_tui.device.android.adb import TRANSFER_SECONDS, Adb
from aurora_tui.device.apk import package_of
from aurora_tui.device.device import App, LinkError
from aurora_tui.device.manifest_links import VIEW
from aurora_tui.errors import PhoneError
from aurora_tui.screen.actions import OpenLink
from aurora_tui.screen.links import options_in

LAUNCHER_INTENT = ("-a", "android.intent.action.MAIN", "-c", "android.intent.category.LAUNCHER")
LAUNCHER_FLAGS = "0x10200000"
"""NEW_TASK and RESET_TASK_IF_NEEDED, with which a launcher brings a running app back as it was."""
ANDROID_14 = 34
"""The API level from which an old app is installed only on request. Earlier ones reject the request."""
UPLOAD = "/data/local/tmp/aurora.apk"
ACTIVITY = re.compile(r"^\s*(([\w.]+)/[\w.$]+)\s*$", re.MULTILINE)
LISTED = re.compile(r"^package:(\S+)", re.MULTILINE)
COMPLAINT = re.compile(r"^(?:Error(?! type)|Failure|Security exception|\S+Exception).*", re.MULTILINE)
LEAK_VIEWER = "leakcanary"
"""Part of the name of LeakCanary's activity, a second launcher activity that debug builds often have."""


class Apps:
    """The apps of one phone."""

    def __init__(self, adb: Adb, api_level: int) -> None:
        self._adb = adb
        self._install_flags = ["-r", "-t"]
        if api_level >= ANDROID_14:
            self._install_flags.append("--bypass-low-target-sdk-block")
        self._known: dict[str, App] = {}
        self._apks: dict[str, Path] = {}
        self._copies = ExitStack()

    def launchable(self) -> list[App]:
        """The apps that a launcher can start, the user's own first."""
        own = self._packages("-3")
        listing = self._adb.ask("cmd", "package", "query-activities", "--brief", *LAUNCHER_INTENT)
        self._known = {}
        for activity, package in sorted(ACTIVITY.findall(listing), key=lambda pair: LEAK_VIEWER in pair[0]):
            self._known.setdefault(package, App(package, activity, system=package not in own))
        return sorted(self._known.values(), key=lambda app: (app.system, app.package))

    def find(self, package: str) -> App:
        """The app with this package. Raises `PhoneError` if it is not installed or cannot be launched."""
        if package not in self._known:
            self.launchable()
        if package in self._known:
            return self._known[package]
        if package in self._packages():
            raise PhoneError(f"The app {package} has no screen that a launcher can start.")
        raise PhoneError(f"The app {package} is not installed on {self._adb.serial}.")

    def install(self, apk: Path) -> str:
        """Install or update an app, keeping its data, and return its package."""
        # adbutils' own `install` may uninstall the app, and its data with it.
        package = package_of(apk)
        try:
            self._adb.push(apk, UPLOAD)
            answer = self._adb.run("pm", "install", *self._install_flags, UPLOAD, seconds=TRANSFER_SECONDS)
        finally:
            with suppress(PhoneError):
                self._adb.run("rm", "-f", UPLOAD)
        if "Success" not in answer:
            raise PhoneError(f"The phone did not install {apk} ({_complaint(answer)}).")
        self._known.pop(package, None)
        self._apks[package] = apk
        return package

    def apk_of(self, package: str) -> Path:
        """The file from which we installed an app, or else a copy of its main APK."""
        if package not in self._apks:
            if not (parts := LISTED.findall(self._adb.ask("pm", "path", package))):
                raise PhoneError(f"The app {package} is not installed on {self._adb.serial}.")
            folder = TemporaryDirectory(prefix="aurora-", ignore_cleanup_errors=True)
            self._adb.pull(parts[0], copy := Path(self._copies.enter_context(folder), "app.apk"))
            self._apks[package] = copy
        return self._apks[package]

    def close(self) -> None:
        """Delete the copies of APKs."""
        self._copies.close()

    def start(self, package: str) -> None:
        """Start an app as a launcher would, or bring it back to the front, and wait until it is drawn."""
        activity = self.find(package).activity
        intent = (*LAUNCHER_INTENT, "-f", LAUNCHER_FLAGS, "-n", activity)
        answer = self._adb.run("am", "start", "-W", *intent)
        if COMPLAINT.search(answer):
            raise PhoneError(f"The app {package} did not start ({_complaint(answer)}).")

    def open(self, link: OpenLink) -> None:
        """Open a link in its app, and wait until that is drawn. Raises `LinkError` if it is not taken."""
        package, options = self.find(link.package).package, list(options_in(link.intent))
        words = ["-a", VIEW] if link.link and "-a" not in dict(options) else []
        words += ["-d", link.link] if link.link else []
        for option, values in options:
            # An activity's own package would outrank `-p`.
            pinned = [f"{package}/{values[0].rpartition('/')[2]}"] if option == "-n" else values
            words += [option, *pinned]
        answer = self._adb.run("am", "start", "-W", *words, "-p", package)
        if COMPLAINT.search(answer):
            # Android goes on to quote the intent, which may hold a secret.
            reason = _complaint(answer).partition(" {")[0].removeprefix("Error: ")
            raise LinkError(f"{package} did not open the link ({reason}).")

    def stop(self, package: str) -> None:
        """Stop an app, and keep its data."""
        self._adb.run("am", "force-stop", package)

    def clear(self, package: str) -> None:
        """Stop an app and delete its data."""
        answer = self._adb.run("pm", "clear", self.find(package).package)
        if "Success" not in answer:
            raise PhoneError(f"The phone did not clear the data of {package} ({_complaint(answer)}).")

    def _packages(self, *flags: str) -> set[str]:
        return set(LISTED.findall(self._adb.ask("pm", "list", "packages", *flags)))


def _complaint(answer: str) -> str:
    found = COMPLAINT.search(answer)
    return (found[0] if found else answer.strip().partition("\n")[0]).rstrip(". ") or "it gave no reason"
