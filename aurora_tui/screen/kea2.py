"""Kea2's log of steps, which tells where a run stayed but holds no hierarchy."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path

from aurora_tui.errors import InputError
from aurora_tui.reading import MEGABYTE, read_text
from aurora_tui.screen.readers.json_fields import JsonObject, object_of, parse_object, text_of
from aurora_tui.screen.screen import Screen
from aurora_tui.screen.trace import USUAL_DISPLAY, Trace, TraceState, TraceStep

MAX_BYTES = 200 * MEGABYTE
PICTURE_NAME = re.compile(r"[\w-]{1,100}\.png", re.ASCII)


def read_kea2(log: Path) -> Trace:
    """The trace in a `steps.log`. It has no package, its states no widgets, and its steps no actions."""
    states: dict[str, TraceState] = {}
    moments: list[tuple[float, str]] = []
    for line, record in _records(log):
        time, activity = _time(record, log, line), text_of(record.get("Activity"))
        state_id = text_of(_details(record, log, line).get("sid"))
        if not activity and not state_id:
            moments.append((time, f"line {line}"))  # A restart or a property's step, on an unknown screen.
            continue
        moments.append((time, name := f"{activity} {state_id}"))
        if name not in states:
            states[name] = TraceState(
                Screen(USUAL_DISPLAY, activity=activity, time=time - moments[0][0]), None
            )
        if not states[name].picture:
            states[name] = replace(states[name], picture=_picture(record, log))
    if not states:
        raise InputError.at(log, 'no step names its screen; an old Kea2 does not log the "Activity"')
    steps = (
        TraceStep(time - moments[0][0], start, stop, None)
        for (time, start), (_, stop) in pairwise([*moments, (0, "")])
    )
    return Trace("", states, tuple(steps))


def _records(log: Path) -> Iterator[tuple[int, JsonObject]]:
    """The lines that record an action, with their numbers."""
    lines = read_text(log, MAX_BYTES).split("\n")
    for line, text in enumerate(lines, start=1):
        try:
            record = parse_object(text, str(log), line) if text.strip() else None
        except InputError:
            # The log is copied from the phone while it is written, so it may end in half a line.
            if line == len(lines):
                return
            raise
        if record is not None and record.get("Type") != "ScriptInfo":
            yield line, record


def _details(record: JsonObject, log: Path, line: int) -> JsonObject:
    """What Fastbot says of its action, which is JSON inside a string."""
    details = record.get("Info")
    if record.get("Type") == "Monkey" and isinstance(details, str) and details.startswith("{"):
        return parse_object(details, str(log), line)
    return object_of(details)


def _time(record: JsonObject, log: Path, line: int) -> float:
    try:
        return datetime.fromisoformat(text_of(record.get("Time"))).replace(tzinfo=UTC).timestamp()
    except ValueError:
        raise InputError.at(log, 'a step needs a "Time" such as 2024-01-31 23:59:59.000', line) from None


def _picture(record: JsonObject, log: Path) -> Path | None:
    """A step's picture, if it was kept. Kea2 may keep only those around a failure."""
    name = text_of(record.get("Screenshot"))
    path = log.parent / "screenshots" / name
    return path if PICTURE_NAME.fullmatch(name) and path.is_file() else None
