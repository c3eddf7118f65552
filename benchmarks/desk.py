"""How quickly the desk starts, answers keys and opens large workspaces, and what it costs at rest.

The real command runs on a pseudo-terminal, so this needs Linux or macOS.
"""

import argparse
import json
import os
import select
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import cycle, islice
from pathlib import Path

import psutil
from PIL import Image

from aurora_tui import events
from aurora_tui.check.bug import Bug
from aurora_tui.check.folder import BUG_FILE, FORMAT, bug_folder
from aurora_tui.recognize.motifs import MOTIFS
from aurora_tui.screen import Picture, Screen
from aurora_tui.virtual.wire.server import AdbServer
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.records import write_record
from aurora_tui.workspace.run_log import RunFolder

COMMAND = [sys.executable, "-m", "aurora_tui"]
SHOP_PROPERTIES = Path(__file__).parents[1] / "examples" / "shop" / "properties"
ROWS, COLUMNS = 50, 160
PATIENCE_SECONDS = 120
Answers = Mapping[bytes, bytes]
PLAIN: Answers = {b"\x1b[c": b"\x1b[?62;22c"}
TERMINALS: dict[str, Answers] = {
    "plain terminal": PLAIN,
    "terminal with Sixel": {b"\x1b[c": b"\x1b[?62;4;22c", b"\x1b[16t": b"\x1b[6;20;10t"},
    "terminal that answers nothing": {},
}
KEYS = {
    "a key during a run": [("v", "silhouette"), ("v", "Activity")],
    "a change of tab during a run": [("2", "Filter"), ("4", "Add column"), ("1", "Override")],
}
"""The keys that are timed, each with a word that the desk writes in answer."""
SECONDS_BETWEEN_KEYS = 0.25
OPEN_BUGS, NIGHTS_PER_BUG, STEPS_PER_REPLAY, PAGES = 10, 3, 15, 50
NIGHT_BYTES = 20_000_000


class Terminal:
    """A pseudo-terminal with the desk running on it, which answers the desk's questions about itself."""

    def __init__(self, arguments: list[str], answers: Answers) -> None:
        import termios

        self._answers = answers
        self._near, far = os.openpty()
        termios.tcsetwinsize(far, (ROWS, COLUMNS))
        environment = {name: value for name, value in os.environ.items() if name not in ("TMUX", "NO_COLOR")}
        environment |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.process = psutil.Popen(
            [*COMMAND, *arguments], stdin=far, stdout=far, stderr=far, env=environment
        )
        os.close(far)

    @property
    def processor_seconds(self) -> float:
        """The processor time that the desk has used so far."""
        return float(sum(self.process.cpu_times()[:2]))

    def time(self, keys: str, word: str) -> tuple[float, float]:
        """The seconds, on the clock and of the processor, from these keys until that word is written."""
        started, spent, written = time.perf_counter(), self.processor_seconds, b""
        os.write(self._near, keys.encode())
        while word.encode() not in written:
            if time.perf_counter() - started > PATIENCE_SECONDS:
                sys.exit(f"The desk never wrote {word!r}.")
            written = written[-len(word) * 4 :] + self._read(1)
        return time.perf_counter() - started, self.processor_seconds - spent

    def watch(self, seconds: float) -> None:
        """Read what the desk writes for some seconds."""
        until = time.perf_counter() + seconds
        while (left := until - time.perf_counter()) > 0:
            self._read(left)

    def close(self) -> None:
        """End the desk, and close the terminal."""
        self.process.kill()
        self.process.wait()
        os.close(self._near)

    def _read(self, seconds: float) -> bytes:
        written = os.read(self._near, 1 << 16) if select.select([self._near], [], [], seconds)[0] else b""
        for question, answer in self._answers.items():
            os.write(self._near, answer * written.count(question))
        return written


@contextmanager
def desk(workspace: Workspace, *arguments: str, answers: Answers = PLAIN) -> Iterator[Terminal]:
    """A terminal with the desk open on a workspace, for the length of a block."""
    terminal = Terminal(["--workspace", str(workspace.root), *arguments], answers)
    try:
        yield terminal
    finally:
        terminal.close()


def show(
    what: str,
    timings: list[tuple[float, float]],
    pick: Callable[[Sequence[float]], float] = statistics.median,
) -> None:
    """Print one figure that is picked from some timings."""
    seconds, spent = (pick(column) for column in zip(*timings, strict=True))
    print(f"{what:<48}{seconds:6.3f} s  (processor {spent:.2f} s)")


def _percentile_95(values: Sequence[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def show_rest(what: str, terminal: Terminal, seconds: float) -> None:
    """Print the share of a core that the desk uses while nothing happens."""
    # A screen that was still loading at the pause is yet to be ranked.
    terminal.watch(seconds)
    spent = terminal.processor_seconds
    terminal.watch(seconds)
    print(f"{what:<48}{(terminal.processor_seconds - spent) / seconds:6.1%} of a core")


def time_help() -> tuple[float, float]:
    """The seconds, on the clock and of the processor, that `--help` takes."""
    started, spent = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run([*COMMAND, "--help"], check=True, capture_output=True)
    return time.perf_counter() - started, sum(os.times()[2:4]) - spent


def time_first_paint(workspace: Workspace, answers: Answers) -> tuple[float, float]:
    """The seconds, on the clock and of the processor, until the desk first draws itself."""
    with desk(workspace, "--demo", "--classifier", "light", answers=answers) as terminal:
        return terminal.time("", "Widgets")


def measure_run(workspace: Workspace, classifier: str, presses: int, rest: float) -> None:
    """Print how quickly keys are answered during a run, and what a paused run costs."""
    with desk(workspace, "--demo", "--seed", "1", "--bugs", "none", "--classifier", classifier) as terminal:
        terminal.time("", "Activity")
        for what, keys in KEYS.items():
            timings = []
            for key, word in islice(cycle(keys), presses * len(keys)):
                timings.append(terminal.time(key, word))
                terminal.watch(SECONDS_BETWEEN_KEYS)
            show(f"{what}, median", timings)
            show(f"{what}, 95th percentile", timings, _percentile_95)
        terminal.time(" ", "PAUSED")
        show_rest("paused, virtual phone included", terminal, rest)


def fill(workspace: Workspace, entries: int, screens: int, properties: int) -> None:
    """Fill a workspace with a long run, a large dataset and many properties."""
    picture = Picture.from_image(Image.new("RGB", (720, 1600), "white"))
    run = RunFolder.create(workspace, datetime.now())
    run.store("a", Screen(picture.size, picture))
    with run.log.open("a", encoding="utf-8") as log:
        log.writelines(_line(number / 4, event) for number, event in enumerate(islice(_story(), entries)))
    files = {
        ".png": picture.data,
        ".silhouette.png": picture.data,
        ".notes.json": b'{"format": 1}',
        ".xml": b'<hierarchy><node bounds="[0,0][720,1600]"/></hierarchy>',
    }
    for suffix, data in files.items():
        (workspace.root / f"screen{suffix}").write_bytes(data)
    for number, motif in enumerate(islice(cycle(MOTIFS), screens)):
        stem = workspace.dataset / motif / f"{number:010x}-{number:010x}"
        stem.parent.mkdir(parents=True, exist_ok=True)
        for suffix in files:
            # Deleting so many separate files afterwards can take a minute.
            stem.with_suffix(suffix).hardlink_to(workspace.root / f"screen{suffix}")
    workspace.properties.mkdir()
    for number, source in enumerate(islice(cycle(sorted(SHOP_PROPERTIES.glob("*.toml"))), properties)):
        (workspace.properties / f"{source.stem}-{number}.toml").write_bytes(source.read_bytes())


def _line(time: float, event: events.Event) -> str:
    return json.dumps({"time": time, "event": type(event).__name__, **vars(event)}, default=vars) + "\n"


def fill_with_nights(workspace: Workspace, nights: int) -> int:
    """Fill a workspace with nightly checks, which fix an old bug for each new one. Returns the bugs' count.

    The middle of each log is a hole, which takes no room on the disk but as long to read as events.
    """
    app, known = "com.example.shop", list[events.KnownBug]()
    pages = [events.ScreenSeen("a", f"layout {n}", f"{app}/{app}.Catalog", in_app=True) for n in range(PAGES)]
    step = _line(0, events.ActionSent("replay", {"action": "tap", "at": [360, 800]}, 'tap "Add to cart"'))
    for night in range(nights):
        began, build = datetime(2025, 1, 1, 2) + timedelta(days=night), events.Build(f"1.{night}", night + 1)
        run = RunFolder(workspace.runs / f"{began:%Y%m%d-%H%M%S}")
        lines = [
            '{"format": 1}\n',
            _line(
                0,
                events.RunStarted(
                    app, "emulator-5554", night, "builtin", "aurora", began.isoformat(), build=build
                ),
            ),
            _line(0, events.BaselineLoaded(["the night before"], build, known, pages, {})),
        ]
        shown = list(known)
        if night % NIGHTS_PER_BUG == 0:
            name = f"bug-{night}"
            new = events.KnownBug(name, name, f"Bug of night {night}", "crash", began.isoformat(), build)
            shown = [*known, new][-OPEN_BUGS:]
            bug = Bug(
                name, "crash", new.title, app, False, "It runs.", "It crashes.", "clear", "a", build=build
            )
            write_record(workspace.root / f"{name}.json", bug, FORMAT)
        for each in known:
            lines.append((step + _line(0, pages[0])) * STEPS_PER_REPLAY)
            lines.append(_line(0, events.BugReplayed(each.name, "shown" if each in shown else "gone")))
        for each in shown:
            bug_folder(run, each.name).mkdir(parents=True)
            (bug_folder(run, each.name) / BUG_FILE).hardlink_to(workspace.root / f"{each.name}.json")
        known = shown
        with run.log.open("wb") as log:
            log.write("".join([*lines, *(_line(1, each) for each in islice(_story(), 1, 10))]).encode())
            # The desk reads the newest run in full, to sum it up.
            if night < nights - 1:
                log.seek(NIGHT_BYTES)
            log.write(f"\n{_line(2, events.RunEnded('budget'))}".encode())
    return len(list(workspace.root.glob("bug-*.json")))


def _story() -> Iterator[events.Event]:
    yield events.RunStarted("com.example.shop", "virtual-1", 1, "builtin", "aurora", "2025-01-06T09:00:00")
    for number in cycle(range(1000)):
        yield events.ScreenSeen(
            "a", f"layout {number}", "com.example.shop/com.example.shop.Catalog", in_app=True
        )
        yield events.ActionSent("explorer", {"action": "tap", "at": [360, 800]}, 'tap "Add to cart"')
        if number % 20 == 0:
            yield events.ScreenRanked("a", dict.fromkeys(list(MOTIFS)[:5], 0.2), "clip", unsure=True)
            yield events.TarpitFound("a", "a known blocker", "popup")
            yield events.TarpitEnded("escaped", "popup", "popup")


def measure_opening(workspace: Workspace, entries: int, screens: int, properties: int, rest: float) -> None:
    """Print how long each tab takes to open a large workspace."""
    fill(workspace, entries, screens, properties)
    with (
        AdbServer([]) as server,
        desk(workspace, "--adb-server", f"{server.host}:{server.port}", "--classifier", "light") as terminal,
    ):
        terminal.time("", "try a demo")
        terminal.watch(rest / 4)
        show(f"open a run of {entries:,} events", [terminal.time("w", "activity")])
        show(f"open {properties:,} properties", [terminal.time("2", f"1/{properties:,}")])
        terminal.time("5", "Label with one key")
        show(f"open a dataset of {screens:,} screens", [terminal.time("\x1b[A", f"1/{screens}")])
        show_rest("with no run", terminal, rest)


def measure_bugs(workspace: Workspace, nights: int, rest: float) -> None:
    """Print how long the list of bugs takes to open for the first time.

    A run is under way, since without one the desk begins by listing the runs.
    """
    last = f"1/{fill_with_nights(workspace, nights)}"
    with desk(workspace, "--demo", "--classifier", "light") as terminal:
        terminal.time("", "Activity")
        # For its first seconds a run loads its libraries, and leaves little time for anything else.
        terminal.watch(rest)
        show(f"open the bugs of {nights} runs, during a run", [terminal.time("3", last)])


def main() -> None:
    """Print all the measurements."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="only show that it runs")
    short = parser.parse_args().short
    repeats, rest, share = (1, 0.5, 100) if short else (5, 8, 1)
    terminals = {"plain terminal": PLAIN} if short else TERMINALS
    with tempfile.TemporaryDirectory() as scratch:
        empty, large = Workspace(Path(scratch, "empty")), Workspace(Path(scratch, "large"))
        show("--help", [time_help() for _ in range(repeats)])
        for kind, answers in terminals.items():
            show(f"first paint, {kind}", [time_first_paint(empty, answers) for _ in range(repeats)])
        measure_run(empty, "light" if short else "clip", 1 if short else 20, rest)
        measure_opening(large, 100_000 // share, 10_000 // share, 2_000 // share, rest)
        measure_bugs(Workspace(Path(scratch, "nightly")), max(365 // share, 4), rest)


if __name__ == "__main__":
    main()
