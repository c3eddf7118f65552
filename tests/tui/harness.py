"""Drive the desk as a tester does, and read what it shows."""

import asyncio
from contextlib import asynccontextmanager
from itertools import count
from types import SimpleNamespace

from aurora_tui.events import Entry
from aurora_tui.tui.session import Logged, Saw
from aurora_tui.workspace.run_log import RunFolder

PATIENCE_SECONDS = 60
POLL_SECONDS = 0.1
QUEUE_TURNS = 50
TABS = ["Live", "Properties", "Bugs", "Values", "Dataset", "Runs"]


class Tester:
    __test__ = False

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self._last_shown = None
        self._times = count(0.0, 2.0)

    @property
    def shown(self):
        """The characters on the terminal."""
        screen = self.app.screen
        strips = screen._compositor.render_strips()
        if screen.is_modal:
            # Drawn this way a dialog lacks its backdrop, and a snapshot would get it so from the cache.
            screen.refresh()
        return "\n".join(strip.text for strip in strips)

    @property
    def is_steady(self):
        """Whether the terminal shows the same as when this was last asked."""
        before, self._last_shown = self._last_shown, self.shown
        return before == self._last_shown

    async def until(self, condition, patience=PATIENCE_SECONDS):
        try:
            async with asyncio.timeout(patience):
                while not (result := condition()):
                    assert self.app.return_code is None, "The desk has closed."
                    await asyncio.sleep(POLL_SECONDS)
        except TimeoutError:
            raise AssertionError(f"Waited in vain, at:\n{self.shown}") from None
        return result

    async def sees(self, *texts):
        await self.until(lambda: all(text in self.shown for text in texts))

    async def sees_no(self, text):
        await self.until(lambda: text not in self.shown)

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            # A key climbs through each widget's queue to the app before its action runs.
            for _ in range(QUEUE_TURNS):
                await asyncio.sleep(0)

    async def answer(self, dialog, text=""):
        await self.sees(dialog)
        await self.press(*text, "enter")

    async def click(self, text, **how):
        await self.pilot.click(offset=await self.find(text), **how)

    async def find(self, text):
        """The leftmost place, so the phone comes before the tabs."""
        await self.sees(text)
        return min((line.index(text), y) for y, line in enumerate(self.shown.splitlines()) if text in line)

    async def turn_to(self, tab, *texts):
        await self.sees(tab)
        await self.press(str(TABS.index(tab) + 1))
        await self.sees(*texts)

    async def pause_run(self):
        await self.sees("RUNNING")
        await self.press("space")
        await self.sees("PAUSED", "%")

    async def settle(self):
        """Until every picture is drawn. Drawing can change the layout, and so call for more."""
        await self.pilot.pause()
        while any(not worker.is_finished for worker in self.app.workers if worker.name == "_catch_up"):
            await asyncio.sleep(POLL_SECONDS)
            await self.pilot.pause()

    def tell(self, *events):
        for event in events:
            self.app.screen.post_message(Logged(Entry(next(self._times), event)))

    def show(self, screen, ranking):
        self.app.screen.post_message(Saw(screen, ranking))


@asynccontextmanager
async def at_desk(app, size=(100, 30)):
    try:
        async with app.run_test(size=size, notifications=True) as pilot:
            yield Tester(pilot)
    finally:
        await asyncio.to_thread(app.finish)


def fixed_models(ranking):
    """Models that say the same of every screen, whichever weights ship."""
    recognizer = SimpleNamespace(
        rank=lambda _screen: ranking, read=lambda screen: screen, correct=lambda *_: ranking
    )
    return SimpleNamespace(load=lambda *_: None, recognizer=recognizer)


def logged(workspace, kind=object):
    events = (entry.event for run in RunFolder.all_in(workspace) for entry in run.entries())
    return [event for event in events if isinstance(event, kind)]
