"""Install a live app in the user's cache, outside the project."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from live_apps.app import FOLDER, LiveApp


class LiveAppError(Exception):
    """An app could not be installed or started. It is shown as its message alone."""


@dataclass(frozen=True)
class Installation:
    """The folder that holds one app's packages and first data."""

    folder: Path

    @property
    def python(self) -> Path:
        """The interpreter of the app's own virtual environment."""
        return self.folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"

    @property
    def first_data(self) -> Path:
        """The folder with the data that the app starts from."""
        return self.folder / "first-data"

    @property
    def environment(self) -> dict[str, str]:
        """The environment of the app's commands, in which its interpreter can import `live_apps.offline`."""
        return os.environ | {"PYTHONPATH": str(FOLDER.parent)}

    def command(self, template: Sequence[str], data: Path, port: int = 0) -> list[str]:
        """A command with its `{python}`, `{data}` and `{port}` filled in."""
        return [word.format(python=self.python, data=data, port=port) for word in template]

    def run(self, *command: str | Path) -> None:
        """Run a command in the installation's folder. Raises `LiveAppError` if it fails."""
        program = shutil.which(command[0])
        if program is None:
            raise LiveAppError(f"This app needs {command[0]}, which is not installed.")
        done = subprocess.run(
            [program, *command[1:]], cwd=self.folder, env=self.environment, capture_output=True, text=True
        )
        if done.returncode:
            raise LiveAppError(f"{' '.join(map(str, command))} failed:\n{done.stderr[-2000:]}")


def install(app: LiveApp) -> Installation:
    """The app's installation, made now unless there is one of the same pins and first data."""
    requirements = app.folder / "requirements.txt"
    pins = requirements.read_bytes() if requirements.exists() else b""
    home = user_cache_path("aurora-tui", appauthor=False) / "live-apps"
    installation = Installation(home / f"{app.name}-{_digest(pins + repr(app.npm).encode())}")
    installation.folder.mkdir(parents=True, exist_ok=True)
    with FileLock(installation.folder / "lock"):
        if not (done := installation.folder / "installed").exists():
            print(f"Installing {app.title} in {installation.folder}", file=sys.stderr)
            if pins:
                installation.run(sys.executable, "-m", "venv", "venv")
                installation.run(installation.python, "-m", "pip", "install", "--requirement", requirements)
            if app.npm:
                installation.run("npm", "install", "--prefix", ".", "--ignore-scripts", *app.npm)
            done.touch()
        _seed(app, installation)
    return installation


def _seed(app: LiveApp, installation: Installation) -> None:
    sources = b"".join(path.read_bytes() for path in sorted(app.folder.glob("server.*")))
    stamp, digest = installation.folder / "seeded", _digest(sources)
    if stamp.exists() and stamp.read_text("ascii") == digest:
        return
    shutil.rmtree(installation.first_data, ignore_errors=True)
    installation.first_data.mkdir()
    if app.seed:
        installation.run(*installation.command(app.seed, installation.first_data))
    stamp.write_text(digest, "ascii")


def _digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=4).hexdigest()
