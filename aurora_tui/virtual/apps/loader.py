"""Find an app by its bundled name, or in a Python file."""

import sys
import traceback
from importlib import import_module
from pathlib import Path
from types import ModuleType

from aurora_tui.errors import InputError
from aurora_tui.virtual.kit.app import App

BUNDLED = ("shop", "notes", "trips", "tunes")


def bundled_apps() -> list[App]:
    """All the demo apps."""
    return [load_app(name) for name in BUNDLED]


def load_app(name_or_path: str | Path) -> App:
    """The demo app with this name, or the one app that a Python file defines. The file is run as code."""
    if (name := str(name_or_path).lower()) in BUNDLED:
        app: App = import_module(f"aurora_tui.virtual.apps.{name}.app").APP
        return app
    path = Path(name_or_path).expanduser()
    if path.suffix.lower() != ".py":
        raise InputError(
            f"There is no demo app named {str(name_or_path)!r}: give one of {', '.join(BUNDLED)}, "
            "or the path of a .py file."
        )
    apps = {value for value in vars(_run(path)).values() if isinstance(value, App)}
    if len(apps) != 1:
        raise InputError.at(
            path, f"the file must define one app, as in `APP = ui.App(...)`, and has {len(apps)}"
        )
    return apps.pop()


def _run(path: Path) -> ModuleType:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError.at(path, f"the file cannot be read ({error.strerror})") from None
    module = ModuleType(f"aurora_app_{path.stem}")
    module.__file__ = str(path)
    # Dataclasses look their module up by name.
    sys.modules[module.__name__] = module
    try:
        exec(compile(source, str(path), "exec"), vars(module))
    except (Exception, SystemExit) as error:  # noqa: BLE001 - the tester's code may raise anything
        raise _load_error(path, error) from None
    return module


def _load_error(path: Path, error: BaseException) -> InputError:
    if isinstance(error, SyntaxError) and error.filename == str(path):
        return InputError.at(path, f"this is not valid Python ({error.msg})", error.lineno)
    lines = [
        frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)
    ]
    cause = " ".join(f"{type(error).__name__}: {error}".split())
    return InputError.at(path, cause, lines[-1] if lines else None)
