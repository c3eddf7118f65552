"""Remake every picture in this folder, from real runs on the virtual phone."""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Coroutine
from pathlib import Path

from textual.pilot import Pilot
from textual.strip import Strip

from aurora_tui.cli.desk import desk_setup
from aurora_tui.errors import ExitStatus
from aurora_tui.launch.target import TargetChoice
from aurora_tui.runs.options import RunOptions
from aurora_tui.tui.app import AuroraApp
from aurora_tui.workspace.paths import Workspace
from screenshots.drawing import draw_terminal

FOLDER = Path(__file__).parent
EXAMPLE = FOLDER.parent / "examples" / "shop"
CHECK = "check --demo shop --classifier light --actions 120 --seed 2 --shrink-minutes 3"
GENERATE = "generate --demo shop --classifier light --actions 200 --seed 1"
SIZE = (150, 42)
SMALL = (80, 24)
PATIENCE_SECONDS = 600
DRAWING_SECONDS = 2


class Photographer:
    """Presses keys on the desk, and saves pictures of what it shows."""

    def __init__(self, pilot: Pilot[None]) -> None:
        self.pilot = pilot

    async def wait_for(self, *texts: str) -> None:
        """Wait until the desk shows all of `texts`."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not all(any(text in line.text for line in self._lines()) for text in texts):
                await asyncio.sleep(0.2)

    async def take(self, name: str, keys: str, *texts: str) -> None:
        """Press `keys`, wait for `texts`, and save the desk as `name.png`."""
        await self.press(keys)
        await self.wait_for(*texts)
        await asyncio.sleep(DRAWING_SECONDS)
        picture = draw_terminal(self._lines(), self.pilot.app.screen.styles.background.hex6)
        picture.save(FOLDER / f"{name}.png", optimize=True)
        print(f"{name}.png")

    async def press(self, keys: str) -> None:
        """Press keys, given as names with spaces between them."""
        for key in keys.split():
            await self.pilot.press(key)

    def _lines(self) -> list[Strip]:
        return self.pilot.app.screen._compositor.render_strips()


def prepare(workspace: Workspace, words: str, expected: ExitStatus) -> None:
    """Fill a workspace by running a command, and exit unless it ends with the `expected` status.

    Away from the desk the virtual phone has a virtual clock, so bugs are shortened in seconds.
    """
    command = [sys.executable, "-m", "aurora_tui", *words.split(), "--workspace", str(workspace.root)]
    if subprocess.run(command, check=False).returncode != expected:
        sys.exit(f"`{words}` gave nothing to show.")


async def review(app: AuroraApp) -> None:
    """Take the picture of a proposed property under review."""
    async with app.run_test(size=SIZE) as pilot:
        camera = Photographer(pilot)
        await camera.wait_for("CatalogActivity", "Studio")
        await camera.press("space 2")
        await camera.wait_for("proposed")
        await camera.take("review", "m m", "Evidence 1/")


def photograph(workspace: Workspace, visit: Callable[[AuroraApp], Coroutine[None, None, None]]) -> None:
    """Open the desk on the demo shop, and let `visit` take its pictures."""
    app = AuroraApp(desk_setup(TargetChoice(demo="shop"), workspace, RunOptions(seed=1), "clip"))
    app.setup.models.load()
    try:
        asyncio.run(visit(app))
    finally:
        app.finish()


async def tour(app: AuroraApp) -> None:
    """Go through the desk's panes, and take a picture of each."""
    async with app.run_test(size=SIZE) as pilot:
        camera = Photographer(pilot)
        await camera.wait_for("CatalogActivity", "Studio")
        await camera.press("space")
        await camera.take("live", "", "PAUSED")
        await camera.take("silhouette", "v")
        await camera.take("take-over", "v down down down down down down down down down", "selector")
        await camera.take("write", "p", "New property")
        await camera.press("escape")
        await camera.wait_for("t Try")
        await camera.take("start", "1 ctrl+s", ", build ")
        await camera.press("escape")
        await pilot.resize_terminal(*SMALL)
        await camera.take("small", "escape")
        await pilot.resize_terminal(*SIZE)
        await camera.take("bugs", "3", "The result")
        await camera.take("values", "4", "Row 1")
        await camera.take("dataset", "5", "Accept")
        await camera.take("runs", "6 down", "The budget is spent")
        await camera.take("history", "enter t t t t t right right", "Trouble")
        await camera.press("2 space")
        await camera.wait_for("1 ✗", "2 ✓")
        app.theme = "aurora-light"
        await camera.take("properties", "space x", "Violated")


def main() -> None:
    """Remake all the pictures, in temporary workspaces."""
    os.environ.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory() as scratch:
        workspace = Workspace(Path(shutil.copytree(EXAMPLE, Path(scratch) / "aurora")))
        prepare(workspace, CHECK, ExitStatus.BUGS_FOUND)
        photograph(workspace, tour)
        empty = Workspace(Path(scratch) / "generated")
        prepare(empty, GENERATE, ExitStatus.FINE)
        photograph(empty, review)


if __name__ == "__main__":
    main()
