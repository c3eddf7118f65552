"""Our OCR beside rapidocr at its defaults, on real screens: CPU time, and how many of its words we read."""

import argparse
import random
import re
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from aurora_tui.recognize.ocr.lines import LineReader
from aurora_tui.screen.files import find_pictures

CORPUS = Path(__file__).parents[2] / "shared" / "corpus" / "test"
SCREENS = 20
SCRIPTS = {
    "words": re.compile(r"[^\W_\u4e00-\u9fff]{2,}"),
    "Chinese characters": re.compile(r"[\u4e00-\u9fff]"),
}


@dataclass
class Contender:
    """One OCR engine, with the time that it has taken and the texts that it has read."""

    read: Callable[[Image.Image], Iterable[str]]
    seconds: float = 0
    texts: list[str] = field(default_factory=list)

    def take(self, image: Image.Image) -> None:
        """Read an image, and keep its text and the time."""
        started = time.process_time()
        self.texts.append(" ".join(self.read(image)).casefold())
        self.seconds += time.process_time() - started


def made_up_screen() -> Image.Image:
    """A drawn log-in screen."""
    image = Image.new("RGB", (540, 960), "white")
    lines = "Welcome back\nEmail\nPassword\nForgot your password?"
    ImageDraw.Draw(image).text((40, 200), lines, "black", ImageFont.load_default(28), spacing=60)
    return image


def real_screens(folder: Path) -> list[Image.Image]:
    """A fixed sample of a folder's pictures."""
    pictures = find_pictures([folder])
    chosen = random.Random(0).sample(pictures, min(SCREENS, len(pictures)))
    return [Image.open(path).convert("RGB") for path in chosen]


def contenders() -> tuple[Contender, Contender]:
    """Rapidocr and our reader, on one thread each, since threads that wait count as CPU time."""
    from rapidocr import RapidOCR

    settings = {"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": 1}
    default, ours = RapidOCR(params=settings), LineReader(threads=1)
    # The first call loads and allocates.
    for read in (default, ours.lines):
        read(made_up_screen())
    return (
        Contender(lambda image: getattr(default(image), "txts", None) or ()),
        Contender(lambda image: (line.text for line in ours.lines(image))),
    )


def agreement(default: Contender, ours: Contender, token: re.Pattern[str]) -> str:
    """A sentence on how many of each other's tokens the two engines read."""
    wanted, found = ([Counter(token.findall(text)) for text in side.texts] for side in (default, ours))
    shared = sum((a & b).total() for a, b in zip(wanted, found, strict=True))
    total, read = sum(map(Counter.total, wanted)), sum(map(Counter.total, found))
    if not total or not read:
        return f"rapidocr read {total} and we read {read}"
    return f"we read {shared / total:.1%} of rapidocr's {total:,}, and it read {shared / read:.1%} of ours"


def main() -> None:
    """Print each engine's time, and how far they agree."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=CORPUS)
    parser.add_argument("--short", action="store_true", help="one made-up screen")
    options = parser.parse_args()
    images = [made_up_screen()] if options.short else real_screens(options.folder)
    default, ours = contenders()
    # They take turns, so that a busy spell on the machine slows both.
    for image in images:
        default.take(image)
        ours.take(image)
    print(f"{'One made-up screen' if options.short else f'{len(images)} real screens'}, read whole")
    for name, side in (("rapidocr", default), ("ours", ours)):
        print(f"{name:10}{side.seconds / len(images):5.2f} s of CPU a screen")
    print(f"{'share':10}{ours.seconds / default.seconds:5.0%} (the goal is 25% at most)")
    for name, token in SCRIPTS.items():
        print(f"{name}: {agreement(default, ours, token)}")


if __name__ == "__main__":
    main()
