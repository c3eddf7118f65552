"""Turn the display, and put its settings back afterwards."""

from aurora_tui.device.adb import Adb
from aurora_tui.screen.actions import Rotation

FOLLOW_SENSOR = "accelerometer_rotation"
FIXED_ROTATION = "user_rotation"
UNSET = "null"


class RotationSettings:
    def __init__(self, adb: Adb) -> None:
        self._adb = adb
        # Read at the start, because Monkey changes them too.
        self._original = {name: self._get(name) for name in (FIXED_ROTATION, FOLLOW_SENSOR)}

    def turn(self, rotation: Rotation) -> None:
        self._put(FOLLOW_SENSOR, "0")
        self._put(FIXED_ROTATION, str(rotation))

    def restore(self) -> None:
        for name, value in self._original.items():
            if self._get(name) == value:
                continue
            if value == UNSET:
                self._adb.ask("settings", "delete", "system", name)
            elif value.isdecimal():
                self._put(name, value)

    def _get(self, name: str) -> str:
        return self._adb.ask("settings", "get", "system", name).strip()

    def _put(self, name: str, value: str) -> None:
        self._adb.ask("settings", "put", "system", name, value)
