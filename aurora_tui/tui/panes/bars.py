"""The line of tabs and the line of keys.

Textual's own are a widget for each word, and take longer to build than the desk has to answer a key.
"""

from collections.abc import Sequence

from textual.binding import Binding
from textual.content import Content
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from aurora_tui.tui.panes.lines import strip_of

TAB_KEYS = "¹²³⁴⁵⁶"
ALWAYS_SHOWN = 2
"""How many of the last keys, those for help and quitting, stay when others do not fit."""


class _Bar(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False

    def render(self) -> Content:
        raise NotImplementedError

    def render_line(self, y: int) -> Strip:
        return strip_of(self, self.render(), self.size.width, self.visual_style)


class TabBar(_Bar):
    """The line of tabs' titles."""

    def __init__(self, titles: Sequence[str]) -> None:
        super().__init__()
        self._badges = dict.fromkeys(titles, Content())
        self._open = titles[0]

    def show_open(self, title: str) -> None:
        """Highlight the tab that is open."""
        self._open = title
        self.refresh()

    def badge(self, title: str, badge: Content) -> None:
        """Show something, such as a count, after a tab's title."""
        self._badges[title] = badge
        self.refresh()

    def render(self) -> Content:
        """The tabs. For want of room the gaps close, and then the other tabs' titles shorten."""
        choices = (self._tabs(gap, letters) for gap, letters in ((" ", None), ("", None), ("", 3)))
        return next((tabs for tabs in choices if tabs.cell_length <= self.size.width), self._tabs("", 0))

    def _tabs(self, gap: str, letters: int | None) -> Content:
        tabs = []
        for place, (title, badge) in enumerate(self._badges.items()):
            is_open = title == self._open
            name = (title, "bold $text-primary") if is_open else (title[:letters], "$foreground 70%")
            tab = Content.assemble(gap, (TAB_KEYS[place], "dim"), name, badge, " ")
            tabs.append(
                _clickable(tab.stylize_before("on $primary 20%") if is_open else tab, f"screen.tab({place})")
            )
        return Content().join(tabs)


class KeyBar(_Bar):
    """The line of keys that work now."""

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _screen: self.refresh())

    def render(self) -> Content:
        shown: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show:
                shown.setdefault(active.binding.action, active.binding)
        keys = [self._describe(key) for key in shown.values()]
        while len(keys) > ALWAYS_SHOWN and sum(map(len, keys)) > self.size.width + 1:
            del keys[-ALWAYS_SHOWN - 1]
        return Content().join(keys).rstrip()

    def _describe(self, key: Binding) -> Content:
        words = Content.assemble(
            " ", (self.app.get_key_display(key), "bold $text-primary"), f" {key.description} "
        )
        return _clickable(words, f"app.simulate_key({key.key!r})")


def _clickable(words: Content, action: str) -> Content:
    return words.stylize(Style.from_meta({"@click": action}))
