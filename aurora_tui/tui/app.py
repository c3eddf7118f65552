"""The Textual app: it loads the models once, and goes between the picker and each phone's desk."""

import asyncio
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, Literal

from textual import on, work
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.worker import get_current_worker

from aurora_tui.errors import AuroraError
from aurora_tui.launch.request import RunRequest
from aurora_tui.tui.background import abandonable, tell, telling_errors
from aurora_tui.tui.desk import Desk, commands_of
from aurora_tui.tui.labeller import Labeller
from aurora_tui.tui.panes.progress import ProgressBars, Progressed
from aurora_tui.tui.picker import Picker
from aurora_tui.tui.picture.graphics import BLOCKS, Graphics
from aurora_tui.tui.promptness import collect_in_small_steps, give_way
from aurora_tui.tui.purposes import Check, Purpose
from aurora_tui.tui.session import Session
from aurora_tui.tui.setup import Setup
from aurora_tui.tui.themes import AURORA, DAWN, read_choice
from aurora_tui.tui.training import train
from aurora_tui.workspace.files import write_atomically


class AuroraApp(App[None]):
    """The terminal app, which shows the picker or one phone's desk."""

    TITLE = "aurora-tui"
    CSS_PATH = sorted(Path(__file__).with_name("styles").glob("*.tcss"))
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012  (Textual's own type)
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False)]

    def __init__(self, setup: Setup, graphics: Graphics = BLOCKS) -> None:
        super().__init__()
        self.setup = setup
        self.labeller = Labeller(setup.workspace, setup.models, setup.options.persona)
        self.desks: list[Desk] = []
        self._graphics = graphics
        self._sessions: list[Session] = []
        """The sessions that may still hold a phone."""
        self._started_by: Literal["flags", "picker", "desk"] = "flags"
        self._is_training = False
        self.register_theme(AURORA)
        self.register_theme(DAWN)
        wanted = os.environ.get("TEXTUAL_THEME") or (setup.theme_file and read_choice(setup.theme_file))
        self.theme = wanted if wanted and wanted in self.available_themes else AURORA.name
        # Textual takes $TEXTUAL_THEME before ours are registered, and then sees no change.
        self.stylesheet.set_variables(self.get_css_variables())

    async def on_mount(self) -> None:
        # Without a terminal the process is another program's, such as a test's.
        if not self.is_headless:
            collect_in_small_steps()
        requests = self.setup.requests
        await (self._open_desks(requests, Check()) if requests else self.action_pick())
        self.screen.call_after_refresh(self._load_models)
        self.watch(self, "theme", self._theme_changed, init=False)

    def leave(self) -> None:
        """Quit from a signal's handler. The runs stop first, since the terminal may be gone."""
        self._stop_runs()
        with suppress(RuntimeError):
            asyncio.get_running_loop().call_soon_threadsafe(self.exit)

    def finish(self) -> None:
        """Block until the phones are let go and every label is written. Call it once the app has exited."""
        self._stop_runs()
        for session in self._sessions:
            session.wait()
        self.labeller.close()

    @property
    def failure(self) -> Exception | None:
        """The error that ended a run, unless the tester has since gone on to something else."""
        return next((desk.session.error for desk in self.desks if desk.session and desk.session.error), None)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        yield from screen.commands() if isinstance(screen, Desk) else commands_of(screen)
        yield SystemCommand("Theme", "Choose the desk's colours", self.action_change_theme)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "next_phone" or len(self.desks) > 1

    async def action_pick(self) -> None:
        self._stop_runs()
        await self._show(Picker(self.setup), [])

    async def action_browse(self) -> None:
        desk = Desk(None, self.setup, self.labeller, self._graphics)
        await self._show(desk, [desk])

    async def action_next_phone(self) -> None:
        if isinstance(self.screen, Desk):
            await self.switch_screen(self.desks[(self.desks.index(self.screen) + 1) % len(self.desks)])

    @work(group="training")
    async def action_train(self) -> None:
        """Train on the dataset. It is the app's work, so that it outlasts a change of run."""
        worker = get_current_worker()

        def progress(label: str, done: int, total: int) -> None:
            if worker.is_cancelled:
                raise AuroraError("No longer wanted.")
            self.post_message(Progressed(label, done, total))

        if self._is_training:
            return
        self._is_training = True
        progress("Training", 0, 0)
        with telling_errors(self):
            # This waits for every label given so far.
            await self.labeller.entries()
            parts = self.setup.workspace, self.labeller.dataset, self.setup.models
            tell(self, await asyncio.to_thread(train, *parts, progress), lasting=True)
        self._is_training = False
        self.call_later(self._finish_model_bars)

    def on_progressed(self, progress: Progressed) -> None:
        for bars in self._model_bars():
            bars.report(progress.label, progress.done, progress.total)

    @on(Picker.Picked)
    async def _start(self, message: Picker.Picked) -> None:
        # A double-click picks twice, and a second run would wait for the first for ever.
        if not self.desks:
            self._started_by = "picker"
            await self._open_desks([message.request], message.purpose)

    @on(Desk.Start)
    async def _start_another(self, message: Desk.Start) -> None:
        if message.desk not in self.desks:
            return
        self._started_by = "desk"
        desks, old = list(self.desks), message.desk.session
        if old:
            old.stop()
        # Only the runs of other phones go on.
        ending = [session for session in self._sessions if session.controls.stopped]
        place = desks.index(message.desk)
        request = message.request.again(len(desks))
        desks[place] = self._new_desk(request, message.purpose, place, len(desks), ending)
        await self._show(desks[place], desks)

    @on(Desk.NotStarted)
    async def _give_up(self, message: Desk.NotStarted) -> None:
        if message.desk not in self.desks:
            return
        if self._started_by == "picker":
            await self.action_pick()
        elif self._started_by == "flags" and len(self.desks) == 1:
            self.exit()
        if message.error:
            tell(self, str(message.error), "error")

    async def _open_desks(self, requests: Sequence[RunRequest], purpose: Purpose) -> None:
        earlier = list(self._sessions)
        desks = [
            self._new_desk(request, purpose, place, len(requests), earlier)
            for place, request in enumerate(requests)
        ]
        await self._show(desks[0], desks)

    def _new_desk(
        self, request: RunRequest, purpose: Purpose, place: int, phones: int, after: list[Session]
    ) -> Desk:
        session = Session(
            request, purpose, self.setup.workspace, self.setup.models, after, self.labeller.labelling.typed
        )
        session.controls.attended = self.setup.attended
        self._sessions = [*(each for each in self._sessions if not each.is_over), session]
        name = f"{place + 1}/{phones}" if phones > 1 else ""
        return Desk(session, self.setup, self.labeller, self._graphics, name)

    async def _show(self, screen: Picker | Desk, desks: list[Desk]) -> None:
        """Show a screen, and make `desks` the open desks.

        They are installed, so that they live on behind one another.
        """
        while len(self.screen_stack) > 1 and not isinstance(self.screen, Picker | Desk):
            await self.pop_screen()
        old, self.desks = self.desks, desks
        fresh = [desk for desk in desks if desk not in old and desk is not screen]
        for each in (*fresh, screen):
            if isinstance(each, Desk):
                self.install_screen(each, f"desk {id(each)}")
            await (self.switch_screen(each) if len(self.screen_stack) > 1 else self.push_screen(each))
        for desk in old:
            if desk not in desks:
                self.uninstall_screen(desk)
                await desk.remove()

    def _stop_runs(self) -> None:
        for session in self._sessions:
            session.stop()

    def _theme_changed(self, theme: str) -> None:
        self._remember_theme(theme)

    @work(exclusive=True, group="theme")
    async def _remember_theme(self, theme: str) -> None:
        if path := self.setup.theme_file:
            with telling_errors(self):
                await asyncio.to_thread(write_atomically, path, f"{theme}\n")

    def _model_bars(self) -> list[ProgressBars]:
        return [
            bars
            for screen in {*self.screen_stack, *self.desks}
            for bars in screen.query_children(ProgressBars)
        ]

    @work
    async def _load_models(self) -> None:
        def progress(label: str, done: int, total: int) -> None:
            self.post_message(Progressed(label, done, total))

        def warn(text: str) -> None:
            self.call_later(tell, self, text, "warning")

        def load() -> None:
            # The models' own threads start here, and would take every core from the desk.
            give_way()
            self.setup.models.load(progress, warn)

        try:
            await abandonable(load)
        except AuroraError as error:
            warn(str(error))
        self.call_later(self._finish_model_bars)

    def _finish_model_bars(self) -> None:
        for bars in self._model_bars():
            bars.finish()

    def _fatal_error(self) -> None:
        """Exit with a traceback that leaves out local variables, which may hold passwords.

        Textual's own prints them all, and has no public way to change that.
        """
        from rich.traceback import Traceback

        self.panic(Traceback())
