"""What five corrections in one app do for its other screens, and what they cost other apps.

The weights must never have seen the apps that are measured. The shipped ones have not seen `corpus/test`.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from aurora_tui.cli.output import print_table
from aurora_tui.recognize.clip.classifier import ClipClassifier
from aurora_tui.recognize.corrections.file import Correction
from aurora_tui.recognize.corrections.likeness import Appearance
from aurora_tui.recognize.corrections.model import Classifier, CorrectionModel, EmbeddedCorrection, Sample
from aurora_tui.recognize.light.classifier import LightClassifier
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.recognize.recognizer import Recognizer
from aurora_tui.recognize.training.examples import Example, find_examples
from aurora_tui.screen import Box, Picture, Screen, Size, Widget
from aurora_tui.screen.files import load_screen
from aurora_tui.screen.silhouette import draw_silhouette
from aurora_tui.workspace.paths import Workspace

CORPUS = Path(__file__).parents[2] / "shared" / "corpus" / "test"
CORRECTIONS = 5
MIN_SCREENS = 12
BYSTANDERS = 200
"""How many screens are taken from apps other than those that are measured."""
BYSTANDERS_A_DRAW = 80
DRAWS, SHORT_DRAWS = 20, 2


class Labelled(NamedTuple):
    """A screen with its true motif and its app."""

    screen: Screen
    motif: str
    app: str


class Case(NamedTuple):
    """A labelled screen with its ranking and appearance, which are found once for all the draws."""

    screen: Screen
    motif: str
    app: str
    ranking: Ranking
    appearance: Appearance


class Effect(NamedTuple):
    """The shares of screens that are ranked wrongly. Corrected screens are never counted."""

    before: float
    after: float
    cost_elsewhere: float


Tester = Callable[[list[Case]], list[Case]]
"""A function that chooses what to correct from an app's screens, which come in a random order."""


def mends_mistakes(cases: list[Case]) -> list[Case]:
    """Up to five wrongly ranked cases.

    Where there are few, one is left, so that there is something to cut.
    """
    wrong = [case for case in cases if case.ranking.best.motif != case.motif]
    return wrong[: min(CORRECTIONS, max(len(wrong) - 1, 1))]


def names_any(cases: list[Case]) -> list[Case]:
    """The first five cases, ranked rightly or not."""
    return cases[:CORRECTIONS]


TESTERS: dict[str, Tester] = {"five mistakes": mends_mistakes, "any five screens": names_any}


def packages(apps: Sequence[str]) -> list[str]:
    """The packages with enough screens to be measured. A name without a dot is a source, not a package."""
    return [app for app, count in Counter(apps).most_common() if "." in app and count >= MIN_SCREENS]


def effect(app: str, cases: Sequence[Case], tester: Tester, draws: int) -> Effect:
    """The mean effect of a tester's corrections in one app, over some random draws."""
    own, others = [case for case in cases if case.app == app], [case for case in cases if case.app != app]
    random, rows = Random(0), []
    for _ in range(draws):
        corrected = tester(random.sample(own, len(own)))
        model = CorrectionModel([embedded(case) for case in corrected])
        # A twin of a corrected screen is right by its fingerprint, which is no sign of learning.
        twins = {case.screen.fingerprint for case in corrected}
        rest = [case for case in own if case.screen.fingerprint not in twins]
        before, after = errors(random.sample(others, min(BYSTANDERS_A_DRAW, len(others))), model)
        rows.append((*errors(rest, model), after - before))
    return Effect(*map(mean, zip(*rows, strict=True)))


def embedded(case: Case) -> EmbeddedCorrection:
    """The correction of a case to its true motif."""
    screen = case.screen
    assert screen.picture
    correction = Correction("", case.motif, screen.package, screen.picture.digest, screen.fingerprint)
    return EmbeddedCorrection(correction, Sample.of(case.appearance, case.ranking, case.motif))


def errors(cases: Sequence[Case], model: CorrectionModel) -> tuple[float, float]:
    """The share of cases that is ranked wrongly without the corrections, and with them."""
    before = sum(case.ranking.best.motif != case.motif for case in cases)
    after = sum(model.pull(c.ranking, c.appearance, c.screen.package).best.motif != c.motif for c in cases)
    return before / max(len(cases), 1), after / max(len(cases), 1)


def print_effects(name: str, effects: dict[str, Effect]) -> None:
    """Print the table of one tester's effects, by app."""
    overall = Effect(*map(mean, zip(*effects.values(), strict=True)))
    rows = (
        (app, f"{e.before:.1%}", f"{e.after:.1%}", cut(e), f"{100 * e.cost_elsewhere:+.2f}")
        for app, e in (*effects.items(), ("mean", overall))
    )
    print_table((name, "wrong before", "after", "cut", "points lost by other apps"), rows)
    if cuts := [1 - e.after / e.before for e in effects.values() if e.before]:
        print(f"The mean of the {len(cuts)} cuts is {mean(cuts):.0%}.\n")


def cut(effect: Effect) -> str | None:
    """The share of the errors that the corrections removed, or None if there were none."""
    return f"{1 - effect.after / effect.before:.0%}" if effect.before else None


def seconds_to_learn(screens: Sequence[Labelled], classifier: Classifier) -> float:
    """CPU time from a correction, which is written to disk, to another screen's new ranking."""
    times = []
    with TemporaryDirectory() as folder:
        recognizer = Recognizer(Workspace(Path(folder)), classifier)
        for corrected, following in zip(screens[:CORRECTIONS], screens[CORRECTIONS:], strict=False):
            started = time.process_time()
            recognizer.correct(corrected.screen, corrected.motif)
            recognizer.rank(following.screen)
            times.append(time.process_time() - started)
    return median(times)


def real_screens(examples: Sequence[Example], *, picture_only: bool) -> list[Labelled]:
    """The screens of the apps that can be measured, and a sample of the others."""
    measured = packages([example.app for example in examples])
    others = [example for example in examples if example.app not in measured]
    chosen = [example for example in examples if example.app in measured]
    chosen += Random(0).sample(others, min(BYSTANDERS, len(others)))
    screens = [Labelled(load_screen(example.path), example.motif, example.app) for example in chosen]
    return [s._replace(screen=without_hierarchy(s.screen)) for s in screens] if picture_only else screens


def without_hierarchy(screen: Screen) -> Screen:
    """The screen as a picture alone, with its package, which a phone still tells."""
    return Screen(screen.size, screen.picture, activity=screen.package)


def made_up_screens() -> list[Labelled]:
    """Drawn lists and catalogs of two apps, for the short version."""
    screens = []
    for app, top in (("made.up.one", 20), ("made.up.two", 40)):
        for number in range(MIN_SCREENS):
            motif, kind = (("list", "TextView"), ("catalog", "ImageView"))[number % 2]
            boxes = [Box(10, top + row * 30, 170, top + row * 30 + 20) for row in range(2 + number // 2)]
            rows = (Widget(box, kind, motif, index=index, parent=0) for index, box in enumerate(boxes, 1))
            screen = Screen(Size(180, 320), None, (Widget(Box(0, 0, 180, 320), index=0), *rows), activity=app)
            picture = Picture.from_image(draw_silhouette(screen))
            screens.append(Labelled(replace(screen, picture=picture), motif, app))
    return screens


def main() -> None:
    """Print the effect of each tester's corrections, and the time that one takes."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=CORPUS)
    parser.add_argument("--classifier", choices=("clip", "light"), default="clip")
    parser.add_argument(
        "--weights", type=Path, help="a folder that `train` wrote; by default the shipped ones"
    )
    parser.add_argument("--picture-only", action="store_true")
    parser.add_argument("--short", action="store_true", help="made-up screens and the light classifier")
    options = parser.parse_args()
    screens = (
        made_up_screens()
        if options.short
        else real_screens(find_examples(options.folder), picture_only=options.picture_only)
    )
    measured = packages([each.app for each in screens])
    if not measured:
        parser.error(f"no package in {options.folder} has {MIN_SCREENS} screens")
    kind = LightClassifier if options.short or options.classifier == "light" else ClipClassifier
    classifier = kind.load(folder=options.weights)
    seconds = seconds_to_learn(screens, classifier)
    cases = [Case(*each, classifier.rank(each.screen), Appearance.of(each.screen)) for each in screens]
    print(
        f"{classifier.name} on {len(cases)} {'made-up' if options.short else 'real'} screens, without OCR\n"
    )
    draws = SHORT_DRAWS if options.short else DRAWS
    for name, tester in TESTERS.items():
        print_effects(name, {app: effect(app, cases, tester, draws) for app in measured})
    print(f"From a correction to the next ranking: {seconds:.2f} s of CPU")


if __name__ == "__main__":
    main()
