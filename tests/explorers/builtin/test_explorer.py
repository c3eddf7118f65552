from collections import Counter
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from random import Random

import pytest
from PIL import Image

from aurora_tui.explorers.builtin.explorer import BuiltInExplorer
from aurora_tui.explorers.explorer import Remaining
from aurora_tui.screen import Box, Picture, Screen, Widget
from aurora_tui.screen.actions import BACK, LongPress, Restart, Swipe, Tap, Type
from tests.device.stage import APP, SIZE, button, field, label, row, window
from tests.fake_driver import FakeDriver

SEEDS = range(5)


class Maze:
    """An app whose pages are `{name: {button: page}}`. It starts at `home`."""

    def __init__(self, pages):
        self.pages = pages
        self.stack = ["home"]
        self.seen = Counter()

    @cached_property
    def driver(self):
        return FakeDriver(self, APP, read=self.read)

    @property
    def actions(self):
        return self.driver.actions

    def read(self, screen):
        return screen

    def widgets(self, page):
        return [button(text, number) for number, text in enumerate(self.pages.get(page, {}), 1)]

    @property
    def screen(self):
        page = self.stack[-1]
        return Screen(SIZE, widgets=window(label(page), *self.widgets(page)), activity=f"{APP}/{page}")

    def react(self, action):
        if isinstance(action, Tap):
            text = next((w.text for w in self.screen.top if w.clickable and w.box.contains(action.at)), None)
            if target := self.pages.get(self.stack[-1], {}).get(text):
                self.stack.append(target)

    def perform(self, action):
        if isinstance(action, Restart):
            self.stack = ["home"]
        elif action == BACK:
            self.stack = self.stack[:-1] or ["home"]
        else:
            self.react(action)
        self.seen[self.stack[-1]] += 1

    def look(self, seconds):
        return self.screen


def explore(maze, turns, seed=0, veto=lambda screen, action: None, wanted=frozenset):
    explorer = BuiltInExplorer(APP, Random(seed), veto, wanted)
    for _ in range(turns):
        explorer.turn(maze.driver, Remaining())
    return maze


def chain(length):
    """At every step, one button leads on and two lead back to the start."""
    names = ["home", *(f"page{'s' * depth}" for depth in range(length))]
    return {name: {"Cancel": "home", "Next": after, "Quit": "home"} for name, after in pairwise(names)}


@pytest.mark.parametrize("seed", SEEDS)
def test_walks_back_to_where_there_is_more_to_try(seed):
    # Chance alone would take about 3**8 actions.
    assert "page" + "s" * 7 in explore(Maze(chain(8)), 120, seed).seen


def test_a_seed_repeats_exactly():
    first, again, other = (explore(Maze(chain(4)), 40, seed).actions for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("seed", SEEDS)
def test_rows_that_lead_to_one_page_are_sampled_but_a_menu_is_gone_through(seed):
    pages = {
        "home": {"Products": "products", "Menu": "menu"},
        "products": dict.fromkeys("abcdefghij", "product"),
        "menu": {letter: f"setting {letter}" for letter in "abcdefghij"},
    }
    maze = Maze(pages)
    explorer = BuiltInExplorer(APP, Random(seed), lambda screen, action: None)
    for _ in range(60):
        if not set(pages["menu"].values()) <= set(maze.seen):
            explorer.turn(maze.driver, Remaining())
    assert set(pages["menu"].values()) <= set(maze.seen)
    assert maze.seen["product"] <= 5


@pytest.mark.parametrize("seed", SEEDS)
def test_never_does_what_is_vetoed_even_on_a_path_that_it_knows(seed):
    maze = Maze(chain(3))

    def veto(screen, action):
        onward = isinstance(action, Tap) and row(2).contains(action.at)
        return "forbidden" if onward and len(maze.actions) >= 10 else None

    explore(maze, 200, seed, veto)
    assert len(maze.actions) > 100
    assert not any(isinstance(action, Tap) and row(2).contains(action.at) for action in maze.actions[10:])


def test_waits_when_everything_is_vetoed():
    assert explore(Maze(chain(2)), 10, veto=lambda screen, action: "forbidden").actions == []


def tree():
    """Four branches, each with three leaves."""
    branches = {branch: {leaf: branch + leaf for leaf in "xyz"} for branch in "abcd"}
    return {"home": {branch: branch for branch in branches}, **branches}


@pytest.mark.parametrize("seed", SEEDS)
def test_goes_to_a_wanted_screen_more_often_but_not_only_there(seed):
    goal = Maze(tree())
    goal.stack = ["cy"]
    plain = explore(Maze(tree()), 400, seed).seen
    steered = explore(Maze(tree()), 400, seed, wanted=lambda: {goal.screen.layout}).seen
    assert steered["cy"] > 2 * plain["cy"]
    assert steered["cy"] < 200
    assert steered.keys() == plain.keys()


class Switches(Maze):
    """Remembers the order in which its pages' one button was pressed."""

    def __init__(self):
        features = "abcde"
        super().__init__({"home": {f: f for f in features}} | {f: {"Do": None} for f in features})
        self.used = []

    def react(self, action):
        if isinstance(action, Tap) and self.stack[-1] != "home" and row(1).contains(action.at):
            self.used.append(self.stack[-1])
        super().react(action)


@pytest.mark.parametrize("seed", SEEDS)
def test_once_all_is_tried_it_uses_features_in_most_orders(seed):
    used = explore(Switches(), 900, seed).used
    # There are 20 pairs, and a fixed round would show 5.
    assert len({pair for pair in pairwise(used) if pair[0] != pair[1]}) >= 15


class Gated(Maze):
    """A tree behind a gate, which closes again when the data is cleared."""

    def __init__(self):
        super().__init__({})
        self.clear()

    def clear(self):
        self.pages = tree() | {"home": {"Next": "gate"}, "gate": {"Help": "help", "Enter": "home"}}
        self.stack = ["home"]
        self.seen.clear()

    def react(self, action):
        passed = self.stack[-1] == "gate" and isinstance(action, Tap) and row(2).contains(action.at)
        super().react(action)
        if passed:
            self.pages, self.stack = tree(), ["home"]


@pytest.mark.parametrize("seed", SEEDS)
def test_finds_its_way_in_again_after_the_data_is_cleared(seed):
    maze, explorer = Gated(), BuiltInExplorer(APP, Random(seed), lambda screen, action: None)
    for _ in range(4):
        maze.clear()
        maze.driver.wait(0)
        for _ in range(150):
            explorer.turn(maze.driver, Remaining())
        assert set("abcd") <= maze.seen.keys()


class Form(Maze):
    """Save works only once both fields are filled. Cancel empties them."""

    texts = ("", "")

    def widgets(self, page):
        fields = [field(f"f{number}", 5 + number, text=text) for number, text in enumerate(self.texts)]
        return [*super().widgets(page), *(fields if page == "home" else [])]

    def react(self, action):
        if isinstance(action, Type):
            self.texts = tuple(
                action.text if row(5 + n).contains(action.at) else t for n, t in enumerate(self.texts)
            )
        elif all(self.texts) or not (isinstance(action, Tap) and row(1).contains(action.at)):
            super().react(action)
        if self.stack[-1] != "home":
            self.texts = ("", "")


@pytest.mark.parametrize("seed", SEEDS)
def test_fills_a_form_again_to_try_its_other_button(seed):
    maze = explore(Form({"home": {"Save": "saved", "Cancel": "cancelled"}}), 30, seed)
    assert "saved" in maze.seen
    typed = [action.text for action in maze.actions if isinstance(action, Type) and len(action.text) > 3]
    assert not any(
        text in reason for text in typed for reason in maze.driver.reasons if reason.startswith("type")
    )


class LongList(Maze):
    """The fourth screenful has a row that opens a page when it is held."""

    offset = 0

    def widgets(self, page):
        rows = [button("abcd"[self.offset], 3, long_clickable=self.offset == 3)]
        return [Widget(Box(0, 50, 360, 640), "android.widget.ScrollView", scrollable=True), *rows]

    def react(self, action):
        if isinstance(action, Swipe) and action.to.x == action.at.x:
            self.offset = min(max(self.offset + (1 if action.to.y < action.at.y else -1), 0), 3)
        if isinstance(action, LongPress) and self.offset == 3:
            self.stack.append("held")


@pytest.mark.parametrize("seed", SEEDS)
def test_scrolls_on_while_that_shows_more(seed):
    assert "held" in explore(LongList({}), 12, seed).seen


class Game(Maze):
    def __init__(self, words):
        super().__init__({})
        self.words = words
        self.picture = Picture.from_image(Image.new("RGB", SIZE))

    @property
    def screen(self):
        return Screen(SIZE, self.picture, activity=f"{APP}/game")

    def read(self, screen):
        return replace(screen, read=self.words)


def test_taps_what_it_reads_on_a_canvas_unless_that_is_vetoed():
    play, buy = Widget(Box(10, 10, 50, 30), text="Play"), Widget(Box(0, 300, 360, 640), text="Buy")

    def veto(screen, action):
        hit = [word.text for word in screen.read if isinstance(action, Tap) and word.box.contains(action.at)]
        return "buys" if "Buy" in hit else None

    actions = explore(Game((play, buy)), 100, veto=veto).actions
    assert actions[0] == Tap(play.box.centre)
    assert not any(isinstance(action, Tap) and buy.box.contains(action.at) for action in actions)


def test_covers_a_wordless_canvas_with_touches_and_swipes():
    actions = explore(Game(()), 100).actions
    quarters = {(a.at.x < 180, a.at.y < 320) for a in actions if isinstance(a, Tap)}
    assert len(quarters) == 4
    assert {Swipe, LongPress} <= set(map(type, actions))


class Stepper(Maze):
    """Anything but another step puts the count back to zero."""

    count = highest = 0

    def widgets(self, page):
        return [*super().widgets(page), label(str(self.count), 9)]

    def perform(self, action):
        stepped = self.stack[-1] == "home" and isinstance(action, Tap) and row(1).contains(action.at)
        self.count = self.count + 1 if stepped else 0
        self.highest = max(self.highest, self.count)
        super().perform(action)


@pytest.mark.parametrize("seed", SEEDS)
def test_sometimes_presses_a_stepper_many_times_running(seed):
    assert explore(Stepper({"home": {"More": None, "A": "a", "B": "b"}}), 200, seed).highest >= 8
