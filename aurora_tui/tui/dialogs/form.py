"""The rows of a form: one for a choice, and one for a text."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Label

from aurora_tui.tui.text import plain, spread

Value = TypeVar("Value")


class FormRow(Horizontal):
    """A field with its name at the left."""

    def __init__(self, name: str, field: Widget) -> None:
        super().__init__()
        self._label, self.field = Label(name), field

    def compose(self) -> ComposeResult:
        yield from (self._label, self.field)


class Choice(Widget, Generic[Value], can_focus=True):
    """One line on which the arrows choose among some values. If they do not all fit, it shows one."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space", "move(1)", show=False),
        Binding("left", "move(-1)", show=False),
    ]

    class Changed(Message):
        """Another value is chosen."""

    def __init__(self, values: Sequence[tuple[str, Value]], place: int = 0) -> None:
        super().__init__()
        self.auto_links = False
        self._values, self._place = values, place

    @property
    def value(self) -> Value:
        """The value that is chosen."""
        return self._values[self._place][1]

    def offer(self, values: Sequence[tuple[str, Value]], place: int = 0) -> None:
        """Offer these values, each with its words, and choose one."""
        self._values = values
        self.action_choose(place)

    def action_move(self, by: int) -> None:
        self.action_choose((self._place + by) % len(self._values))

    def action_choose(self, place: int) -> None:
        self._place = place
        self.refresh()
        self.post_message(self.Changed())

    def render(self) -> Content:
        chosen = "bold reverse $text-primary" if self.has_focus else "bold $text-primary"
        if sum(len(words) + 2 for words, _ in self._values) <= self.size.width:
            return Content().join(
                _clickable(
                    plain(words).pad(1, 1).stylize(chosen if at == self._place else "dim"), f"choose({at})"
                )
                for at, (words, _) in enumerate(self._values)
            )
        words = plain(self._values[self._place][0]).pad(1, 1).stylize(chosen)
        position = plain(f"←→ {self._place + 1}/{len(self._values)}", "dim")
        return _clickable(spread(words, position, self.size.width), "move(1)")


def _clickable(words: Content, action: str) -> Content:
    return words.stylize(Style.from_meta({"@click": action}))
