"""Our OCR beside rapidocr at its defaults, on real screens: time, and how many of its words we read."""

import argparse
import random
import re
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image

from aurora_tui.recognize.ocr.lines import LineReader
from aurora_tui.screen.files import find_pictures

CORPUS = Path(__file__).parents[2] / "shared" / "corpus" / "test"
SCREENS, SHORT_SCREENS = 50, 2
SCRIPTS = {
    "words": re.compile(r"[^\W_\u4e00-\u9fff]{2,}"),
    "Chinese characters": re.compile(r"[\u4e00-\u9fff]"),
}


@dataclass
class Contender:
    read: Callable[[Image.Image], Iterable[str]]
    seconds: float = 0
    processor_seconds: float = 0
    texts: list[str] = field(default_factory=list)

    def take(self, image: Image.Image) -> None:
        started, processor_started = time.perf_counter(), time.process_time()
        self.texts.append(" ".join(self.read(image)).casefold())
        self.seconds += time.perf_counter() - started
        self.processor_seconds += time.process_time() - processor_started


def contenders(threads: int) -> tuple[Contender, Contender]:
    from rapidocr import RapidOCR

    settings = {"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": threads or -1}
    default, ours = RapidOCR(params=settings), LineReader(threads)
    return (
        Contender(lambda image: default(image).txts or ()),
        Contender(lambda image: (line.text for line in ours.lines(image))),
    )


def agreement(default: Contender, ours: Contender, token: re.Pattern[str]) -> str:
    wanted, found = ([Counter(token.findall(text)) for text in side.texts] for side in (default, ours))
    shared = sum((a & b).total() for a, b in zip(wanted, found, strict=True))
    total, read = sum(map(Counter.total, wanted)), sum(map(Counter.total, found))
    if not total or not read:
        return f"rapidocr read {total} and we read {read}"
    return f"we read {shared / total:.1%} of rapidocr's {total:,}, and it read {shared / read:.1%} of ours"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=CORPUS)
    parser.add_argument("--short", action="store_true")
    parser.add_argument("--threads", type=int, default=0, help="for both readers; by default every core")
    options = parser.parse_args()
    if not options.folder.is_dir():
        print(f"Skipped: there is no folder of screens at {options.folder}.")
        return
    pictures = find_pictures([options.folder])
    count = min(SHORT_SCREENS if options.short else SCREENS, len(pictures))
    default, ours = contenders(options.threads)
    # They take turns, so that a busy spell on the machine slows both.
    for path in random.Random(0).sample(pictures, count):
        image = Image.open(path).convert("RGB")
        default.take(image)
        ours.take(image)
    print(f"{count} real screens, whole pictures; seconds a screen")
    for name, side in (("rapidocr", default), ("ours", ours)):
        print(f"{name:10}{side.seconds / count:6.2f} elapsed {side.processor_seconds / count:6.2f} processor")
    elapsed, processor = ours.seconds / default.seconds, ours.processor_seconds / default.processor_seconds
    print(f"{'share':10}{elapsed:6.0%} elapsed {processor:6.0%} processor (the goal is 25% at most)")
    for name, token in SCRIPTS.items():
        print(f"{name}: {agreement(default, ours, token)}")


if __name__ == "__main__":
    main()
