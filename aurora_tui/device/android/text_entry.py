"""Put text in a field and read it back, without installing a keyboard or touching the clipboard."""

import re
from collections.abc import Callable, Sequence

from uiautomator2 import Selector

from aurora_tui.clock import Clock
from aurora_tui.device.android.adb import Adb
from aurora_tui.device.android.automation import Automation
from aurora_tui.device.android.observer import Observer
from aurora_tui.device.device import ActionError, InputRefusedError
from aurora_tui.screen import Point, Screen, Widget
from aurora_tui.screen.actions import Type

ANDROID_8 = 26
"""The API level before which a password field looks empty whatever it holds."""
FOCUS_SECONDS = 0.3
READ_BACK_PAUSES = (0.1, 0.2, 0.5, 1.5)
"""The seconds before each look at a field that does not show its text yet."""
MASKED = re.compile(r"[•*●∙·⦁■]+.?")
"""What a field shows that hides its text. Android shows the last character for a moment."""
ERASED_CHARACTERS = 40
"""The fewest that are erased before keys are pressed, since the hierarchy may not show them."""
INSIDE_SPACE_CODE = re.compile("(?<=%)(?=s)")
"""The point between `%` and `s`. `input text` reads `%s` as a space, so a real one is sent in two halves."""


class TextEntry:
    """Types into one phone's fields."""

    def __init__(
        self, adb: Adb, automation: Automation, observer: Observer, clock: Clock, api_level: int
    ) -> None:
        self._adb = adb
        self._automation = automation
        self._observer = observer
        self._clock = clock
        self._blank_passwords = api_level < ANDROID_8

    def enter(self, action: Type) -> None:
        """Tap a field, replace its text and check the result.

        Raises `ActionError` if the text did not arrive.
        """
        before = self._observer.latest
        self._tap(action.at)
        screen = self._observer.glance() or self._observer.glance()
        if screen is None:
            raise ActionError("Nothing was typed, because the screen could not be read after the tap.")
        screen = self._with_focus_in_view(screen)
        field = _newly_focused(before, screen, action.at) or _field_at(screen, action.at)
        if field:
            self._fill(screen, field, action.text)
        elif _field_at(before, action.at) or any(other.focused for other in _fields(screen)):
            raise ActionError("Nothing was typed, because the tap gave no field the focus.")
        else:
            self._press_keys([action.text])

    def _with_focus_in_view(self, screen: Screen) -> Screen:
        """The screen once the field that brought the keyboard up has been scrolled out from under it."""
        for pause in READ_BACK_PAUSES[:-1]:
            if not (screen.keyboard or _fields(screen)) or any(each.focused for each in _fields(screen)):
                break
            self._clock.sleep(pause)
            screen = self._observer.glance() or screen
        return screen

    def _fill(self, screen: Screen, field: Widget, text: str) -> None:
        """Set a field's text, or press its keys if the field ignores text that is set whole."""
        takes_keys = field.focused and _has_keys(text)
        if takes_keys and self._keeps_lookalike(screen, field, text):
            lacking: Widget | None = field
        else:
            self._automation.call("setText", _selector(screen, field), text)
            lacking = self._field_lacking(screen, field, text)
        if lacking and takes_keys:
            # A box for one digit of a code keeps the first, and may have passed the focus on.
            if len(lacking.text) == 1 < len(text) <= len(_fields(screen)):
                self._tap(lacking.box.centre)
                self._press_keys(list(text))
                lacking = self._field_lacking(screen, field, text)
                if lacking and self._fill_boxes(screen, field, text):
                    lacking = self._field_lacking(screen, field, text)
            elif lacking.focused and (lacking.text in (field.text, text[:1]) or not lacking.has_own_text):
                self._press_keys([text], len(lacking.text))
                lacking = self._field_lacking(screen, field, text)
        if lacking:
            raise ActionError("The field does not hold the text that was typed.")

    def _fill_boxes(self, screen: Screen, first: Widget, text: str) -> bool:
        """Set each box of a row that passes no focus on, and return whether they are as many as needed."""
        row = [box for box in _fields(screen) if box.box.top <= first.box.centre.y < box.box.bottom]
        if len(row) != len(text):
            return False
        for box, character in zip(row, text, strict=True):
            self._automation.call("setText", _selector_by_place(screen, box), character)
        return True

    def _keeps_lookalike(self, screen: Screen, field: Widget, text: str) -> bool:
        """Whether a field's old text would pass for the new one, as dots do, and stays when it is cleared."""
        if not (field.has_own_text and field.text != text and shows(field, text)):
            return False
        self._automation.call("setText", _selector(screen, field), "")
        return self._field_until(screen, field, lambda same, _: same.text != field.text) is not None

    def _field_lacking(self, screen: Screen, field: Widget, text: str) -> Widget | None:
        """The field as it is after a wait for its text, or None if the text has arrived."""

        def has_arrived(same: Widget, later: Screen) -> bool:
            is_unreadable = self._blank_passwords and same.password and not same.text
            return is_unreadable or shows(same, text) or _is_spread_over_boxes(text, later)

        return self._field_until(screen, field, has_arrived)

    def _field_until(
        self, screen: Screen, field: Widget, is_done: Callable[[Widget, Screen], bool]
    ) -> Widget | None:
        """The field as it is after a wait in vain for something, or None if that came."""
        latest = field
        for pause in READ_BACK_PAUSES:
            self._clock.sleep(pause)
            later = self._observer.glance()
            if later is None:
                continue
            same = _same_field(screen, field, later)
            # A field that is gone has done its work, as a code does that submits itself.
            if not same or is_done(same, later):
                return None
            latest = same
        return latest

    def _tap(self, at: Point) -> None:
        self._automation.call("click", *at)
        self._clock.sleep(FOCUS_SECONDS)

    def _press_keys(self, pieces: Sequence[str], old_length: int = 0) -> None:
        """Replace the text of whatever has the focus, by key presses. The focus may move between pieces."""
        if not all(map(_has_keys, pieces)):
            raise ActionError("Nothing was typed, because a field outside the hierarchy takes only ASCII.")
        erase = ["KEYCODE_DEL"] * max(old_length, ERASED_CHARACTERS)
        if InputRefusedError.SIGN in self._adb.run("input", "keyevent", "KEYCODE_MOVE_END", *erase):
            raise InputRefusedError
        for piece in pieces:
            for part in filter(None, INSIDE_SPACE_CODE.split(piece)):
                self._adb.run("input", "text", part.replace(" ", "%s"))


def shows(field: Widget, text: str) -> bool:
    """Whether a field holds a text, allowing for dots, capitals, separators and emoji that dumps lose."""
    if text and field.has_own_text and MASKED.fullmatch(field.text):
        return len(field.text) > 1 or len(text) == 1
    if text.strip() and field.text != text and not field.has_own_text:
        return False
    return _letters(text) in _letters(field.text)


def _has_keys(text: str) -> bool:
    """Whether Android's `input` can type a text."""
    return text.isascii() and text.isprintable()


def _is_spread_over_boxes(text: str, screen: Screen) -> bool:
    """Whether a row of boxes holds a code, one character in each."""
    held = "".join(box.text for box in _fields(screen) if len(box.text) == 1)
    return bool(text) and (text in held or (len(held) == len(text) and bool(MASKED.fullmatch(held))))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _fields(screen: Screen) -> list[Widget]:
    return [widget for widget in screen.top if widget.editable]


def _field_at(screen: Screen, point: Point) -> Widget | None:
    return next((field for field in reversed(_fields(screen)) if field.box.contains(point)), None)


def _newly_focused(before: Screen, screen: Screen, tapped: Point) -> Widget | None:
    """The field that the tap chose, wherever the keyboard pushed it; not one that merely kept the focus."""
    for field in _fields(screen):
        if field.focused:
            earlier = _same_field(screen, field, before)
            return None if earlier and earlier.focused and not earlier.box.contains(tapped) else field
    return None


def _same_field(screen: Screen, field: Widget, other: Screen) -> Widget | None:
    def twins(among: Screen) -> list[Widget]:
        return [twin for twin in _fields(among) if twin.resource_id == field.resource_id]

    here, there = twins(screen), twins(other)
    return there[here.index(field)] if len(here) == len(there) else None


def _selector(screen: Screen, field: Widget) -> Selector:
    if field.focused:
        return Selector(className=field.class_name, focused=True)
    return _selector_by_place(screen, field)


def _selector_by_place(screen: Screen, field: Widget) -> Selector:
    alike = [widget for widget in screen.top if widget.class_name == field.class_name]
    return Selector(className=field.class_name, instance=alike.index(field))
