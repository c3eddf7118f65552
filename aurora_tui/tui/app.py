"""The Textual app: it loads the models once, and goes between the picker and the desk."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from textual import on, work
from textual.app import App
from textual.binding import Binding, BindingType

from aurora_tui.device.server import AdbServer
from aurora_tui.errors import AuroraError
from aurora_tui.runs.models import Models
from aurora_tui.runs.options import RunOptions
from aurora_tui.tui.background import abandonable, tell
from aurora_tui.tui.desk import Desk
from aurora_tui.tui.labeller import Labeller
from aurora_tui.tui.offers import Demos
from aurora_tui.tui.panes.progress import ProgressBars, Progressed
from aurora_tui.tui.picker import Picker
from aurora_tui.tui.picture.graphics import BLOCKS, Graphics
from aurora_tui.tui.session import Launch, OpenTarget, Session
from aurora_tui.tui.themes import AURORA
from aurora_tui.workspace.paths import Workspace


@dataclass(frozen=True)
class Setup:
    workspace: Workspace
    models: Models
    options: RunOptions
    server: AdbServer
    demos: Demos
    target: OpenTarget | None = None
    """Without one, the tester picks."""
    serial: str | None = None
    """The phone that the picker starts on."""


class AuroraApp(App[None]):
    TITLE = "aurora-tui"
    CSS_PATH = sorted(Path(__file__).with_name("styles").glob("*.tcss"))
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (130, "-wide")]  # noqa: RUF012  (Textual's own type)
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False)]

    def __init__(self, setup: Setup, graphics: Graphics = BLOCKS) -> None:
        super().__init__()
        self.setup = setup
        self._graphics = graphics
        self.session: Session | None = None
        self.labeller = Labeller(setup.workspace, setup.models, setup.options.persona)
        self._picked = False
        self._picking = False
        self.register_theme(AURORA)
        self.theme = AURORA.name

    async def on_mount(self) -> None:
        if self.setup.target:
            await self.push_screen(self._new_desk(Launch(self.setup.target, self.setup.options)))
        else:
            await self.push_screen(self._new_picker())
        self._load_models()

    def finish(self) -> None:
        """Call once the app has exited. Blocks until the phone is let go and every label is written."""
        if self.session:
            self.session.stop()
            self.session.wait()
        self.labeller.close()

    def on_progressed(self, progress: Progressed) -> None:
        for bars in self._model_bars():
            bars.report(progress.label, progress.done, progress.total)

    @on(Picker.Picked)
    @on(Desk.Again)
    def _start(self, message: Picker.Picked | Desk.Again) -> None:
        self._picked = self._picked or isinstance(message, Picker.Picked)
        self._replace_screens(self._new_desk(message.launch))

    @on(Desk.NotStarted)
    def _give_up(self, message: Desk.NotStarted) -> None:
        if not self._picked:
            self.exit()
            return
        self.action_pick()
        if message.error:
            tell(self, str(message.error), "error")

    def action_pick(self) -> None:
        if self.session:
            self.session.stop()
        self._replace_screens(self._new_picker())

    @property
    def failure(self) -> Exception | None:
        """What ended the last run, unless the tester has since gone back to the picker."""
        return self.session.error if self.session and not self._picking else None

    def _new_picker(self) -> Picker:
        self._picking = True
        return Picker(self.setup.server, self.setup.demos, self.setup.options, self.setup.serial)

    def _new_desk(self, launch: Launch) -> Desk:
        self._picking = False
        if self.session:
            self.session.stop()
        self.session = Session(launch, self.setup.workspace, self.setup.models, after=self.session)
        return Desk(self.session, self.labeller, self._graphics)

    def _replace_screens(self, screen: Picker | Desk) -> None:
        while not isinstance(self.screen, Picker | Desk):
            self.pop_screen()
        self.switch_screen(screen)

    def _model_bars(self) -> list[ProgressBars]:
        return [bars for screen in self.screen_stack for bars in screen.query_children(ProgressBars)]

    @work
    async def _load_models(self) -> None:
        def progress(label: str, done: int, total: int) -> None:
            self.post_message(Progressed(label, done, total))

        def warn(text: str) -> None:
            self.call_later(tell, self, text, "warning")

        try:
            await abandonable(lambda: self.setup.models.load(progress, warn))
        except AuroraError as error:
            warn(str(error))
        self.call_later(self._finish_model_bars)

    def _finish_model_bars(self) -> None:
        for bars in self._model_bars():
            bars.finish()
