"""Names down the left, with their values wrapped beside them."""

from collections.abc import Mapping

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget


class Facts(Widget):
    """A table of names and their values."""

    def __init__(self, classes: str = "box") -> None:
        super().__init__(classes=classes)
        self._facts: dict[str, Content] = {}

    def show(self, facts: Mapping[str, Content]) -> None:
        """Show these facts, leaving out those with no value."""
        filled = {name: value for name, value in facts.items() if value}
        # Contents are equal whatever their styles.
        if filled != self._facts or any(
            value.spans != self._facts[name].spans for name, value in filled.items()
        ):
            self._facts = filled
            self.refresh(layout=self.styles.is_auto_height)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))

    def _lines(self, width: int) -> list[Content]:
        indent = max((len(name) + 2 for name in self._facts if name), default=0)
        return [
            Content.assemble((f"{'' if row else name:<{indent}}", "dim"), line)
            for name, value in self._facts.items()
            for row, line in enumerate(value.wrap(max(width - indent, 1)))
        ]
