"""Turn the display, and afterwards put back the settings that a run or a generator changed."""

from aurora_tui.device.adb import Adb
from aurora_tui.screen.actions import Rotation

FIXED_ROTATION = ("system", "user_rotation")
FOLLOW_SENSOR = ("system", "accelerometer_rotation")
KEYBOARD = ("secure", "default_input_method")
UNSET = "null"


class Settings:
    def __init__(self, adb: Adb) -> None:
        self._adb = adb
        # Read at the start: Monkey turns the display, and DroidBot and Fastbot bring keyboards.
        self._original = {name: self._get(name) for name in (FIXED_ROTATION, FOLLOW_SENSOR, KEYBOARD)}

    def turn(self, rotation: Rotation) -> None:
        self._adb.ask("settings", "put", *FOLLOW_SENSOR, "0")
        self._adb.ask("settings", "put", *FIXED_ROTATION, str(rotation))

    def restore(self) -> None:
        for name, value in self._original.items():
            if self._get(name) == value:
                continue
            if value == UNSET:
                self._adb.ask("settings", "delete", *name)
            elif name == KEYBOARD:
                self._adb.ask("ime", "set", value)
            elif value.isdecimal():
                self._adb.ask("settings", "put", *name, value)

    def _get(self, name: tuple[str, str]) -> str:
        return self._adb.ask("settings", "get", *name).strip()
