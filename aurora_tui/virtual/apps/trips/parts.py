"""Parts that several pages of trips share."""

from aurora_tui.virtual.apps.trips.data import Data
from aurora_tui.virtual.kit import ui


class Subpage(ui.Page[Data]):
    """The base of the pages that have a back arrow."""

    def back_arrow(self) -> ui.View:
        """The arrow that does what Back does."""
        return ui.icon_button("arrow_back", "Zurück", self.on_back)

    def bar(self, title: str, *actions: ui.View | None) -> ui.View:
        """A top bar that starts with the back arrow."""
        return ui.top_bar(title, *actions, leading=self.back_arrow())


def heading(text: str) -> ui.View:
    """The heading of a part of a page."""
    return ui.Text(text, 18, weight="medium")


def stepper(label: str, count: int, fewer: ui.Reaction, more: ui.Reaction) -> ui.View:
    """A count between two buttons, either of which is disabled without a reaction."""

    def step(icon: str, description: str, reaction: ui.Reaction) -> ui.View:
        button = ui.icon_button(icon, description, reaction, color="primary" if reaction else "divider")
        button.enabled = reaction is not None
        return button

    return ui.Row(
        [
            ui.Icon("group", padding=(0, 0, 12, 0)),
            ui.Text(label, 16, width=ui.FILL),
            step("remove_circle_outline", f"Weniger {label}", fewer),
            ui.Text(str(count), 18, align=ui.CENTRE, width=24),
            step("add_circle_outline", f"Mehr {label}", more),
        ]
    )
