"""Targets whose phones can only say what they are."""

from types import SimpleNamespace

from aurora_tui.runs.options import Target

APP = "com.example.notes"


def target(*, physical, app=APP, **more):
    device = SimpleNamespace(serial="R58M", physical=physical, adb=None, close=lambda: None)
    return Target(SimpleNamespace(connect=lambda _clock: device), app, **more)


PHONE, EMULATOR = target(physical=True), target(physical=False)
