"""A recorded run of DroidBot or Kea: the screens that it saved and the steps between them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from aurora_tui.errors import InputError
from aurora_tui.reading import read_bytes, read_text
from aurora_tui.screen.actions import (
    Action,
    Key,
    KeyName,
    Launch,
    LongPress,
    Rotate,
    Rotation,
    Swipe,
    Tap,
    Type,
)
from aurora_tui.screen.box import Box, Point, Size
from aurora_tui.screen.files import PICTURE_SUFFIXES
from aurora_tui.screen.fitting import is_turned
from aurora_tui.screen.pairing import MAESTRO_HIERARCHIES, states_folder
from aurora_tui.screen.picture import Picture
from aurora_tui.screen.readers.droidbot import read_droidbot
from aurora_tui.screen.readers.hierarchy import Hierarchy
from aurora_tui.screen.readers.json_fields import JsonObject, box_of, parse_object, text_of
from aurora_tui.screen.screen import Screen

TAG = re.compile(r"\d{4}-\d\d-\d\d_\d{6}")
NUMBERED = re.compile(r"state_\d+")
STARTED = re.compile(r"am start\b.*?\s([A-Za-z][\w.]*)(?:/[\w.$]+)?\s*$")
STOPPED = re.compile(r"am force-stop\s+([\w.]+)")
LAUNCHER = re.compile(r"launcher\d*/|\.launcher$", re.IGNORECASE)
KEYS: Mapping[str, KeyName] = {
    "BACK": "back",
    "HOME": "home",
    "ENTER": "enter",
    "MENU": "menu",
    "DEL": "delete",
}
FINGER = {"UP": (0, 1), "DOWN": (0, -1), "LEFT": (1, 0), "RIGHT": (-1, 0)}
"""The way the finger moves for each of DroidBot's directions, which name where the content scrolls to."""
ROTATIONS: Mapping[str, Rotation] = {"RotateDeviceToPortraitEvent()": 0, "RotateDeviceToLandscapeEvent()": 1}
"""Kea's turns of the phone by their `event_str`, since their type is null."""
CUT_REINSTALL = re.compile(r'"fresh_reinstall_app",[^{}]{0,100}"app":\s*$')
"""How Kea's file for a reinstall ends, as it fails to write the app."""
KEA2_LOGS = ("steps.log", "output_*/steps.log", "res_*/output_*/steps.log")
MAESTRO_FILES = ("maestro.log", "commands*.json", "*/commands.json", MAESTRO_HIERARCHIES)
SCROLL_REACH = 0.4
USUAL_DISPLAY = Size(1080, 1920)
BAND_SAMPLES = 5
BAND_BLACK = 24
JPEG_BLOCK = 16


@dataclass(frozen=True)
class Stop:
    """A step that forces an app to stop. Only a trace records that as a step of its own."""

    package: str


@dataclass(frozen=True)
class TraceState:
    """One screen that the tool saved."""

    screen: Screen
    """The screen without its picture. Its time is when it was first saved."""
    picture: Path | None

    def load(self) -> Screen:
        """The screen with its picture, cut and scaled to the display."""
        if self.picture is None:
            return self.screen
        picture, size = _read_picture(self.picture), self.screen.size
        if picture.size != size:
            shown = min(picture.size.height, size.height * picture.size.width / size.width)
            picture = Picture.from_image(picture.image().resize(size, box=(0, 0, picture.size.width, shown)))
        return replace(self.screen, picture=picture)


@dataclass(frozen=True)
class TraceStep:
    """One event that the tool sent, and the states before and after it."""

    time: float
    start: str
    """A key of `Trace.states`, unless that state was never saved. So is `stop`."""
    stop: str
    action: Action | Stop | None
    """What was done, or None if we have no action for it, as for a broadcast."""
    view: Box | None = None
    """The box of the widget that was acted on."""


@dataclass(frozen=True)
class Trace:
    """A recorded run of one app."""

    package: str
    states: Mapping[str, TraceState]
    """The states by the tool's name for each, in the order they were saved."""
    steps: tuple[TraceStep, ...]
    """The steps in order. Times count seconds from the trace's first file."""


@dataclass(frozen=True)
class _Saved:
    time: float | None
    """When it was saved. Kea only numbers its states."""
    hierarchy: Hierarchy
    picture: Path | None
    picture_size: Size | None


def read_trace(folder: Path) -> Trace:
    """Read the output folder of DroidBot or Kea."""
    state_files = _state_files(folder)
    event_files = sorted((folder / "events").glob("event_*.json"))
    if not event_files:
        raise InputError.at(folder, "the trace has no steps, as it has no events/event_TIME.json")
    saved: dict[str, _Saved] = {}
    for path in state_files:
        data = parse_object(read_text(path), str(path))
        if not (name := text_of(data.get("state_str"))):
            raise InputError.at(path, 'a state needs a "state_str"')
        if name not in saved:
            saved[name] = _saved(path, data)
        elif not saved[name].picture and (again := _saved(path, data)).picture:
            saved[name] = replace(again, time=saved[name].time)
    origin = min([_time(event_files[0]), *(state.time for state in saved.values() if state.time is not None)])
    display = _display(list(saved.values()))
    whole = (path for path in event_files if not CUT_REINSTALL.search(read_text(path)))
    steps = tuple(read_step(path, origin, display) for path in whole)
    met = {name: step.time for step in reversed(steps) for name in (step.start, step.stop)}
    states = {
        name: _state(state, display, met.get(name, 0) if state.time is None else state.time - origin)
        for name, state in saved.items()
    }
    return Trace(_package(folder, states, steps), states, steps)


def kea2_log(folder: Path) -> Path | None:
    """The `steps.log` of the Kea2 run in a folder, if there is one."""
    logs = sorted(log for pattern in KEA2_LOGS for log in folder.glob(pattern))
    if logs[1:]:
        raise InputError.at(
            folder, f"this holds {len(logs)} runs of Kea2; name one, such as {logs[-1].parent}"
        )
    return logs[0] if logs else None


def is_maestro_output(folder: Path) -> bool:
    """Whether `maestro test` wrote this folder."""
    return any(any(folder.glob(pattern)) for pattern in MAESTRO_FILES)


def is_launcher(activity: str) -> bool:
    """Whether `package/Class` looks like a phone's home screen."""
    return bool(LAUNCHER.search(activity))


def _state_files(folder: Path) -> list[Path]:
    """The files of a trace's states, in the order they were saved."""
    if states := states_folder(folder):
        return sorted(states.glob("state_*.json"), key=lambda path: (len(path.name), path.name))
    if not folder.is_dir():
        cause = "this is a file, not a folder" if folder.exists() else "there is no such folder"
    elif kea2_log(folder):
        cause = "Kea2 saves no hierarchies, so its run cannot be replayed; `tarpits` and `classify` read it"
    elif is_maestro_output(folder):
        cause = "Maestro saves a hierarchy only where a step fails, so this is no trace; `classify` reads it"
    else:
        cause = (
            "this is not a DroidBot trace or Kea's output, as it has no states/ or all_states/ with states"
        )
    raise InputError.at(folder, cause)


def _saved(path: Path, state: JsonObject) -> _Saved:
    hierarchy, picture = read_droidbot(state, str(path)), _picture_of(path)
    size = _read_picture(picture).size if picture else None
    if size and is_turned(hierarchy, size):
        picture = size = None
    return _Saved(None if NUMBERED.fullmatch(path.stem) else _time(path), hierarchy, picture, size)


def _time(path: Path) -> float:
    tag = TAG.search(path.stem)
    try:
        return datetime.strptime(tag[0] if tag else "", "%Y-%m-%d_%H%M%S").replace(tzinfo=UTC).timestamp()
    except ValueError:
        raise InputError.at(path, "the name needs a time such as 2024-01-31_235959") from None


def _picture_of(state: Path) -> Path | None:
    stem = state.stem.replace("state", "screen", 1)
    return next(filter(Path.is_file, (state.with_name(stem + suffix) for suffix in PICTURE_SUFFIXES)), None)


def _read_picture(path: Path) -> Picture:
    return Picture.from_bytes(read_bytes(path), str(path))


def _display(states: Sequence[_Saved]) -> Size:
    """The display's size, from windows and pictures.

    The recorded width and height are often swapped or missing.
    """
    windows = Counter(filter(None, map(_window, states)))
    window = max(windows, key=lambda size: (windows[size], size), default=None)
    # Half of a split screen may be wide on a tall display, so a picture goes with its own state's window.
    paths = (state.picture for state in states if state.picture and window in (None, _window(state)))
    pictures = [_read_picture(path) for path in islice(paths, BAND_SAMPLES)]
    if not pictures or not window:
        return pictures[0].size if pictures else window or USUAL_DISPLAY
    width = max(window.width, pictures[0].size.width)
    height = max(round(_height_above_band(picture) * width / picture.size.width) for picture in pictures)
    return Size(width, height if height > window.height + JPEG_BLOCK else window.height)


def _window(state: _Saved) -> Size | None:
    """The size of a state's first window, if that lies in the display's top left corner."""
    boxes = (widget.box for widget in state.hierarchy.widgets[:1])
    return next((Size(box.right, box.bottom) for box in boxes if box.area and box.left == box.top == 0), None)


def _height_above_band(picture: Picture) -> int:
    """The picture's height without the black band below, which a display smaller than its panel leaves."""
    lit = picture.image().convert("L").point(lambda level: level > BAND_BLACK).getbbox()
    return lit[3] if lit else 0


def _is_wide(size: Size) -> bool:
    return size.width > size.height


def _state(saved: _Saved, display: Size, time: float) -> TraceState:
    size = saved.picture_size
    if _is_wide(size) != _is_wide(display) if size else is_turned(saved.hierarchy, display):
        display = Size(display.height, display.width)
    visible = Box(0, 0, *display)
    widgets = tuple(replace(w, box=w.box.intersection(visible)) for w in saved.hierarchy.widgets)
    return TraceState(
        Screen(display, None, widgets, activity=saved.hierarchy.activity, time=time), saved.picture
    )


def read_step(path: Path, origin: float, display: Size) -> TraceStep:
    """The step in an event file of DroidBot or Kea, with its time counted from `origin`."""
    data = parse_object(read_text(path), str(path))
    event = data.get("event")
    if not isinstance(event, dict):
        raise InputError.at(path, 'a step needs an "event" object')
    target = event.get("view")
    view = box_of(target.get("bounds"), str(path), "the view") if isinstance(target, dict) else None
    rotation = ROTATIONS.get(text_of(data.get("event_str")))
    action = _gesture(event, view or Box(0, 0, *display)) or _command(event)
    if rotation is not None:
        action = Rotate(rotation)
    start, stop = text_of(data.get("start_state")), text_of(data.get("stop_state"))
    return TraceStep(_time(path) - origin, start, stop, action, view)


def _gesture(event: JsonObject, view: Box) -> Action | None:
    at = _point(event, "x", "y") or view.centre
    match event.get("event_type"):
        case "touch" | "select" | "unselect":
            return Tap(at)
        case "long_touch":
            return LongPress(at)
        case "set_text":
            return Type(at, text_of(event.get("text")))
        case "scroll" if finger := FINGER.get(text_of(event.get("direction")).upper()):
            x, y = round(finger[0] * SCROLL_REACH * view.width), round(finger[1] * SCROLL_REACH * view.height)
            return Swipe(Point(at.x - x, at.y - y), Point(at.x + x, at.y + y))
        case "swipe":
            start, end = _point(event, "start_x", "start_y"), _point(event, "end_x", "end_y")
            return Swipe(start, end) if start and end else None
    return None


def _command(event: JsonObject) -> Action | Stop | None:
    if event.get("event_type") == "key":
        key = KEYS.get(text_of(event.get("name")).upper().removeprefix("KEYCODE_"))
        return Key(key) if key else None
    if event.get("event_type") == "search":
        return Key("enter")
    intent = text_of(event.get("intent") or event.get("stop_intent"))
    if stopped := STOPPED.match(intent):
        return Stop(stopped[1])
    started = STARTED.match(intent)
    return Launch(started[1]) if started else None


def _point(event: JsonObject, x: str, y: str) -> Point | None:
    values = (event.get(x), event.get(y))
    numbers = [round(value) for value in values if isinstance(value, int | float) and abs(value) < 2**31]
    return Point(*numbers) if len(numbers) == len(values) else None


def _package(folder: Path, states: Mapping[str, TraceState], steps: Sequence[TraceStep]) -> str:
    """The app that the tool kept starting, or else the one that it saw most."""
    named = Counter(step.action.package for step in steps if isinstance(step.action, Launch | Stop))
    screens = [state.screen for state in states.values()]
    shown = {screen.package for screen in screens}
    seen = Counter(screen.package for screen in screens if not is_launcher(screen.activity))
    for package, _ in named.most_common() + seen.most_common():
        if package and package in shown:
            return package
    raise InputError.at(folder, "the trace has no saved screen of an app")
