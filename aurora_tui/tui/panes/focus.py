"""A widget that is not drawn again each time that its tab is opened."""

from typing import TYPE_CHECKING

from textual.events import Blur, Focus

if TYPE_CHECKING:
    from textual.widget import Widget
else:
    # Textual takes a class's styles and keys from the first of its bases that is a widget.
    Widget = object


class KeepsLook(Widget):
    """The part of a widget that keeps its focused look while its tab is closed.

    Textual styles and draws all of a widget again when it gains or loses the focus. That would be most of
    the time that a change of tab takes.
    """

    def on_blur(self, event: Blur) -> None:
        if not all(node.display for node in self.ancestors_with_self):
            event.prevent_default()

    def on_focus(self, event: Focus) -> None:
        if self.has_focus:
            event.prevent_default()

    def on_show(self) -> None:
        if self.has_focus and self.screen.focused is not self:
            self.post_message(Blur())
