"""The on-screen keyboard."""

from collections.abc import Callable
from functools import partial

from aurora_tui.virtual.kit import ui
from aurora_tui.virtual.kit.views import Callback, InputKind

PACKAGE = "com.google.android.inputmethod.latin"
LETTERS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
SYMBOLS = ("1234567890", "@#$_&-+()/", "*\"':;!?")
NUMERIC_KINDS: tuple[InputKind, ...] = ("phone", "number", "pin")
WIDE_KEY = 48


class Keyboard:
    """The on-screen keyboard, which calls `insert` for a character and `press` for Delete and Enter."""

    def __init__(self, insert: Callable[[str], None], press: Callable[[str], None]) -> None:
        self._insert = insert
        self._press = press
        self.shifted = False
        self.symbols = False

    def view(self, kind: InputKind) -> ui.View:
        """The keys for a kind of field: digits for a numeric one, and otherwise letters or symbols."""
        rows = self._number_rows() if kind in NUMERIC_KINDS else self._letter_rows(kind)
        tools = [
            ui.Icon(name, 20, width=ui.FILL) for name in ("apps", "mood", "content_paste", "settings", "mic")
        ]
        keys = ui.Column(rows, height=ui.FILL, gap=8, padding=(4, 0, 4, 8), id="keyboard_holder")
        area = ui.Column([ui.Row(tools, height=40), keys], height=ui.FILL, id="android:id/inputArea")
        area.background, area.class_name = "raised", "android.widget.FrameLayout"
        return ui.Stack([ui.Column([area], height=ui.FILL, id="android:id/parentPanel")], height=ui.FILL)

    def _letter_rows(self, kind: InputKind) -> list[ui.View]:
        layout = SYMBOLS if self.symbols else LETTERS
        top, middle, bottom = (
            [self._character(character.upper() if self.shifted else character) for character in row]
            for row in layout
        )
        shift = _key(ui.Icon("arrow_upward", 20), "Shift", self._toggle_shift, WIDE_KEY, "container")
        mode = ui.Text("ABC" if self.symbols else "?123", weight="medium")
        last = [
            _key(mode, "Symbol keyboard", self._toggle_symbols, WIDE_KEY, "container"),
            self._character("@" if kind == "email" else ",", 32),
            _key(ui.Text(""), "Space", partial(self._type, " ")),
            self._character(".", 32),
            self._enter(WIDE_KEY),
        ]
        indent = 0 if self.symbols else 17
        return [_row(top), _row(middle, indent), _row([shift, *bottom, self._delete(WIDE_KEY)]), _row(last)]

    def _number_rows(self) -> list[ui.View]:
        ends = (self._character("-"), self._character("+"), self._delete(ui.FILL), self._enter(ui.FILL))
        return [
            _row([*map(self._character, digits), end])
            for digits, end in zip(("123", "456", "789", ",0."), ends, strict=True)
        ]

    def _character(self, character: str, width: int = ui.FILL) -> ui.View:
        return _key(ui.Text(character, 21), character, partial(self._type, character), width)

    def _delete(self, width: int) -> ui.View:
        return _key(ui.Icon("backspace", 20), "Delete", partial(self._press, "DEL"), width, "container")

    def _enter(self, width: int) -> ui.View:
        arrow = ui.Icon("keyboard_return", 20, color="on_primary")
        return _key(arrow, "Enter", partial(self._press, "ENTER"), width, "primary")

    def _type(self, character: str) -> None:
        self.shifted = False
        self._insert(character)

    def _toggle_shift(self) -> None:
        self.shifted = not self.shifted

    def _toggle_symbols(self) -> None:
        self.symbols = not self.symbols


def _key(face: ui.View, name: str, on_tap: Callback, width: int = ui.FILL, color: str = "white") -> ui.View:
    face.gravity, face.silent = (ui.CENTRE, ui.CENTRE), True
    return ui.Stack(
        [face], width=width, height=ui.FILL, background=color, radius=6, description=name, on_tap=on_tap
    )


def _row(keys: list[ui.View], indent: int = 0) -> ui.View:
    return ui.Row(keys, height=ui.FILL, gap=4, justify=ui.CENTRE, padding=(indent, 0))
