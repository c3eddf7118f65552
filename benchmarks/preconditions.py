"""CPU time to test 200 preconditions on a screen of 300 widgets, and to load 2,000 property files."""

import argparse
import time
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from aurora_tui.properties.language.loading import dump_property, load_properties
from aurora_tui.properties.language.model import Part, Property
from aurora_tui.properties.language.parsing import parse_condition, parse_step
from aurora_tui.screen import Box, Screen, Size, Widget
from aurora_tui.screen.files import hierarchy_beside, load_hierarchy, load_screen
from aurora_tui.screen.selector import quoted, selector_for

CORPUS = Path(__file__).parents[2] / "shared" / "corpus"
WIDGETS, PRECONDITIONS = 300, 200
FILES, SHORT_FILES = 2000, 200
REPEATS = 21
SHAPES = (
    "{a}",
    "{a} and {b}",
    "{a} and no {absent}",
    "{absent} or {b}",
    "{absent}",
    "count {a} >= 1",
    "clickable has ({a})",
    "~{word} and {b}",
)
"""The forms of the preconditions. Most hold, so that every part is tested, which costs more than in a run."""
STEPS = ("let name = random text", "let n = count #row", "tap #new", "type $name into #title", 'tap "Save"')


def real_screens(corpus: Path) -> list[Screen]:
    """The screens of the corpus that have at least `WIDGETS` widgets in front."""
    hierarchies = {path: hierarchy_beside(path) for path in sorted(corpus.glob("*/*.webp"))}
    large = (
        path for path, found in hierarchies.items() if found and len(load_hierarchy(found).widgets) >= WIDGETS
    )
    return [screen for screen in map(load_screen, large) if len(screen.top) >= WIDGETS]


def made_up_screen() -> Screen:
    """A list with about `WIDGETS` widgets."""
    widgets = [Widget(Box(0, 0, 300, 3000), index=0)]
    for row in range(WIDGETS // 3):
        box, parent = Box(0, row * 30, 300, row * 30 + 30), len(widgets)
        widgets.append(Widget(box, resource_id="a:id/row", index=parent, parent=0, clickable=True))
        widgets.append(
            Widget(box, text=f"Row {row}", resource_id="a:id/title", index=parent + 1, parent=parent)
        )
        widgets.append(Widget(box, description="More", index=parent + 2, parent=parent, clickable=True))
    return Screen(Size(300, 3000), widgets=tuple(widgets))


def properties_for(screen: Screen, random: Random) -> list[Property]:
    """Properties with preconditions of each shape, about random widgets of a screen."""
    widgets = [widget for widget in screen.top if widget.box.area and (widget.label or widget.interactive)]
    properties = []
    for number in range(PRECONDITIONS):
        one, other = random.choices(widgets, k=2)
        line = SHAPES[number % len(SHAPES)].format(
            a=selector_for(one, screen),
            b=selector_for(other, screen),
            absent=f"#absent_{number}",
            word=quoted(one.text[:4]),
        )
        properties.append(
            Property(name=f"p{number}", title=line, precondition=Part((parse_condition(line),)))
        )
    return properties


def milliseconds_to_test(screen: Screen) -> tuple[float, int]:
    """The median time to test all preconditions on a new screen, index included, and how many held."""
    properties, times, held = properties_for(screen, Random(0)), [], 0
    for _ in range(REPEATS):
        fresh, start = replace(screen), time.process_time()
        held = sum(each.applies(fresh) for each in properties)
        times.append((time.process_time() - start) * 1000)
    return median(times), held


def seconds_to_load(files: int) -> float:
    """The processor time to load so many property files."""
    interaction = Part(tuple(map(parse_step, STEPS)), "Write a note and save it.")
    postcondition = Part((parse_condition("$name"), parse_condition("count #row == $n + 1")), "It is listed.")
    properties = properties_for(made_up_screen(), Random(0))
    with TemporaryDirectory() as folder:
        for number in range(files):
            each = replace(
                properties[number % len(properties)], interaction=interaction, postcondition=postcondition
            )
            Path(folder, f"p{number}.toml").write_text(dump_property(each), encoding="utf-8")
        start = time.process_time()
        load_properties(Path(folder))
        return time.process_time() - start


def main() -> None:
    """Print the time for each screen, and the time to load."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", type=Path, default=CORPUS)
    parser.add_argument("--short", action="store_true", help="one made-up screen, and fewer files")
    arguments = parser.parse_args()
    real = [] if arguments.short else real_screens(arguments.corpus)
    screens = real or [made_up_screen()]
    for screen in screens:
        milliseconds, held = milliseconds_to_test(screen)
        in_view = sum(widget.box.area > 0 for widget in screen.top)
        kind = f"{'real' if real else 'made-up'} screen of {len(screen.top)} widgets ({in_view} in view)"
        print(f"{kind}: {PRECONDITIONS} preconditions in {milliseconds:.1f} ms; {held} held")
    files = SHORT_FILES if arguments.short else FILES
    print(f"{files:,} files loaded in {seconds_to_load(files):.2f} s")


if __name__ == "__main__":
    main()
