"""The home screen."""

from collections.abc import Callable, Sequence
from functools import partial

from aurora_tui.virtual.kit import ui


class Launcher(ui.Page[None]):
    """The home screen, with an icon for each app."""

    def __init__(self, apps: Sequence[ui.App], launch: Callable[[ui.App], None]) -> None:
        self._apps = apps
        self._launch = launch

    def view(self) -> ui.View:
        icons = ui.grid([self._icon(app) for app in self._apps], 4)
        workspace = ui.Scroll(icons, gap=20, justify=ui.END, padding=(12, 32), id="workspace")
        return ui.Stack(
            [ui.Picture(ui.Art("landscape", "dusk"), silent=True), workspace], height=ui.FILL, id="drag_layer"
        )

    def on_back(self) -> None:
        """Ignore Back, since there is nothing behind the home screen."""

    def _icon(self, app: ui.App) -> ui.View:
        logo = ui.badge(app.icon, 56, color="white", background=app.theme.seed)
        logo.silent, logo.gravity = True, (ui.CENTRE, ui.START)
        label = ui.Text(app.label, 13, color="white", align=ui.CENTRE, max_lines=1, width=ui.FILL)
        label.padding, label.description, label.on_tap = (0, 62, 0, 0), app.label, partial(self._launch, app)
        return ui.Stack([logo, label], silent=True)


LAUNCHER = ui.App("launcher", "com.android.launcher3", [Launcher], theme=ui.Theme("#8ab4f8", dark=True))
