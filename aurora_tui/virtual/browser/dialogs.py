"""The dialogs that Android draws for a WebView: messages, a select's options, and pickers."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time
from functools import partial

from aurora_tui.virtual.browser.requests import Answer, Message, Options, Picker
from aurora_tui.virtual.browser.site import Origin
from aurora_tui.virtual.kit import ui
from aurora_tui.virtual.kit.overlays import DIALOG_WIDTH, button_bar
from aurora_tui.virtual.kit.views import Overlay

Reply = Callable[[Answer], object]

DATE_FORMATS = {"date": "%Y-%m-%d", "datetime-local": "%Y-%m-%d", "month": "%Y-%m", "week": "%G-W%V"}
COLOURS = {"Red": "#ff0000", "Cyan": "#00ffff", "Blue": "#0000ff", "Green": "#00ff00", "Black": "#000000"}


def message_dialog(message: Message, origin: Origin, reply: Reply) -> Overlay:
    """The dialog for a page's message or question, in the words of Android's `JsDialogHelper`."""
    if message.kind == "beforeunload":
        question = "Are you sure you want to navigate away from this page?"
        return ui.Alert(
            "Confirm Navigation", question, {"Stay on this Page": None, "Leave this Page": partial(reply, "")}
        )
    value = ui.Input("android:id/value", message.default)

    def body() -> ui.View:
        field = ui.Editor(value, height=48) if message.kind == "prompt" else None
        return ui.Column([ui.Text(message.text, 16, id="android:id/message"), field])

    buttons: dict[str, ui.Reaction] = {} if message.kind == "alert" else {"Cancel": None}
    return ui.Alert(f'The page at "{origin}" says:', body, buttons | {"OK": lambda: reply(value.text)})


class OptionsDialog(Overlay):
    """The list of a select's options, of which the user chooses one or several."""

    def __init__(self, select: Options, reply: Reply) -> None:
        self._select = select
        self._reply = reply
        self._chosen = {place for place, option in enumerate(select.options) if option.chosen}

    def view(self) -> ui.View:
        rows = ui.Scroll(
            [self._row(place) for place in range(len(self._select.options))],
            height=ui.FILL if len(self._select.options) > 4 and self._select.multiple else ui.WRAP,
            id="android:id/select_dialog_listview",
            class_name="android.widget.ListView",
        )
        buttons = button_bar({"Cancel": None, "OK": lambda: self._reply(sorted(self._chosen))})
        return ui.Column(
            [rows, buttons if self._select.multiple else None],
            width=DIALOG_WIDTH,
            gravity=(ui.CENTRE, ui.CENTRE),
            background="raised",
            radius=4,
            id="parentPanel",
        )

    def _row(self, place: int) -> ui.View:
        option, multiple = self._select.options[place], self._select.multiple
        return ui.Text(
            option.label,
            16,
            color="text" if option.enabled else "outline",
            max_lines=1,
            width=ui.FILL,
            height=48,
            padding=(24, 0),
            background="container" if place in self._chosen else None,
            id="android:id/text1",
            class_name="android.widget.CheckedTextView",
            checked=place in self._chosen,
            enabled=option.enabled,
            on_tap=partial(self._toggle, place) if multiple else partial(self._reply, [place]),
            dismisses=not multiple,
        )

    def _toggle(self, place: int) -> None:
        self._chosen ^= {place}


def picker_dialog(picker: Picker, show: Callable[[Overlay], None], reply: Reply) -> Overlay:
    """The dialog that picks a date, a time or a colour. For a date with a time, it is the first of two."""
    day, _, clock = picker.value.rpartition("T") if ":" in picker.value else (picker.value, "", "")
    if picker.kind == "time":
        return _time_dialog(clock, reply)
    if picker.kind not in DATE_FORMATS:
        return ui.Menu({name: partial(reply, value) for name, value in COLOURS.items()})

    def picked(chosen: date) -> None:
        text = chosen.strftime(DATE_FORMATS[picker.kind])
        if picker.kind == "datetime-local":
            show(_time_dialog(clock, lambda answer: reply(f"{text}T{answer!s}")))
        else:
            reply(text)

    return ui.DatePicker(_first_day(day), picked)


def _first_day(value: str) -> date:
    """The day that a date, a month or a week begins on; today for an empty input."""
    for spelling in (value, f"{value}-01"):
        with suppress(ValueError):
            return date.fromisoformat(spelling)
    return date.today()


def _time_dialog(value: str, reply: Reply) -> Overlay:
    """Android's time picker in its mode for typing."""
    start = time.fromisoformat(value) if value else datetime.now().time()
    hour, minute = (
        ui.Input("android:id/input_hour", f"{start:%H}"),
        ui.Input("android:id/input_minute", f"{start:%M}"),
    )

    def fields() -> ui.View:
        return ui.Row(
            [
                ui.Editor(field, hint, kind="number", size=32, max_length=2, height=56)
                for field, hint in ((hour, "hour"), (minute, "minute"))
            ]
        )

    def confirm() -> None:
        reply(f"{min(int(hour.text or 0), 23):02}:{min(int(minute.text or 0), 59):02}")

    return ui.Alert("Set time", fields, {"Cancel": None, "OK": confirm})
