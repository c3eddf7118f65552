"""Times a first ranking, decoding included, beside the same encoder in PyTorch; also memory and repeats."""

import argparse
import multiprocessing
import os
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from aurora_tui.recognize.clip.encoder import image_recipe
from aurora_tui.recognize.models.cache import find_built
from aurora_tui.recognize.recognizer import Recognizer
from aurora_tui.screen.files import load_screen
from aurora_tui.workspace.paths import Workspace
from benchmarks._siglip import CORPUS, Reference, sample

SCREENS, SHORT_SCREENS = 30, 3


def timed(work: Callable[[Path], object], path: Path) -> tuple[float, float]:
    """The milliseconds, elapsed and of processor time, that some work takes on a file."""
    started, processor_started = time.perf_counter(), time.process_time()
    work(path)
    return 1000 * (time.perf_counter() - started), 1000 * (time.process_time() - processor_started)


def peak_megabytes(workspace: Workspace, paths: list[Path]) -> float:
    """The process's peak memory after ranking some screens. Call it in a new one, without PyTorch."""
    import resource

    recognizer = Recognizer.open(workspace)
    for path in paths:
        recognizer.rank(recognizer.read(load_screen(path)))
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e6 / 1024
    )


def compare(workspace: Workspace, paths: list[Path], *, with_pytorch: bool) -> None:
    """Print the median times of a first ranking, a repeated one and perhaps PyTorch's encoder."""
    recognizer = Recognizer.open(workspace)
    if recognizer.notice:
        raise SystemExit(recognizer.notice)

    def rank(path: Path) -> object:
        return recognizer.rank(load_screen(path))

    contenders = {"first ranking": rank, "seen before": rank}
    if with_pytorch:
        contenders["PyTorch encoder"] = Reference().encode
    # They take turns, so that a busy spell on the machine slows all. The first screen warms them up.
    rounds = [[timed(work, path) for work in contenders.values()] for path in paths][1:]
    medians = {
        name: [median(clock) for clock in zip(*times, strict=True)]
        for name, times in zip(contenders, zip(*rounds, strict=True), strict=True)
    }
    for name, (elapsed, processor) in medians.items():
        print(f"{name:16}{elapsed:8.1f} elapsed {processor:8.1f} processor")
    if with_pytorch:
        elapsed, processor = (
            a / b for a, b in zip(medians["PyTorch encoder"], medians["first ranking"], strict=True)
        )
        print(
            f"{'speed-up':16}{elapsed:7.1f}× elapsed {processor:7.1f}× processor (the goal is 3.6× or more)"
        )


def main() -> None:
    """Print the peak memory and the times."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=CORPUS)
    parser.add_argument("--short", action="store_true")
    options = parser.parse_args()
    if options.short and not find_built(image_recipe()):
        print("Skipped: the image encoder is not built; run `aurora-tui models export`.")
        return
    with tempfile.TemporaryDirectory() as scratch:
        workspace = Workspace(Path(scratch) / "aurora")
        paths, kind = sample(options.folder, SHORT_SCREENS if options.short else SCREENS, Path(scratch))
        print(f"{len(paths)} {kind}, read from disk; median milliseconds a screen")
        # Before PyTorch is loaded, since a child starts with its parent's peak.
        if os.name == "posix":
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as child:
                peak = child.submit(peak_megabytes, workspace, paths).result()
            print(f"peak memory, OCR included: {peak:.0f} MB (the goal is under 700)")
        compare(workspace, paths, with_pytorch=not options.short and bool(find_spec("transformers")))


if __name__ == "__main__":
    main()
