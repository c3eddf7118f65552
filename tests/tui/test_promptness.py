"""The desk draws only what has changed, and still shows all that has."""

import os
import subprocess
import sys

from rich.segment import Segment
from textual.app import App
from textual.content import Content
from textual.strip import Strip
from textual.widgets import Static

from aurora_tui.tui.panes.lines import strip_of
from aurora_tui.tui.panes.rows import Rows
from aurora_tui.tui.promptness import divide_without_cycle
from aurora_tui.tui.text import set_titles
from tests.tui.harness import Tester


class CountedBox(Static):
    DEFAULT_CSS = "CountedBox { border: round white; padding: 1 2; }"
    lines_drawn = 0

    def render_line(self, y):
        self.lines_drawn += 1
        return super().render_line(y)


async def test_a_new_title_is_drawn_without_the_rest_of_its_box():
    """This relies on where Textual keeps the titles, which is private."""
    app, box = App(), CountedBox("inside")
    async with app.run_test() as pilot:
        await app.mount(box)
        await Tester(pilot).sees("inside")
        await pilot.pause()
        box.lines_drawn = 0
        set_titles(box, "[b]above", "below")
        await Tester(pilot).sees("[b]above", "below")
        assert box.lines_drawn == 0


async def test_a_list_that_shrinks_leaves_no_row_or_advice_behind():
    app, rows = App(), Rows("Words", lambda word, _width: Content(word))
    async with app.run_test() as pilot:
        tester = Tester(pilot)
        await app.mount(rows)
        for words in ([], ["one", "two", "three"], ["four"], []):
            rows.show(words, empty="none")
            await pilot.pause()
            assert tester.shown.split() == (words or ["none"])


async def test_a_line_is_drawn_again_only_in_another_theme():
    app = App()

    def drawn():
        return strip_of(app.screen, Content.styled("word", "$primary"), 10, style)

    async with app.run_test() as pilot:
        style = app.screen.visual_style
        first = drawn()
        assert drawn() is first
        app.theme = "gruvbox"
        await pilot.pause()
        assert next(iter(drawn())).style.color != next(iter(first)).style.color


def test_a_line_is_divided_as_textual_does_but_is_not_kept_by_itself():
    """Once Textual's own keeps none either, `divide_without_cycle` can go."""
    ours, theirs = Strip([Segment("words")]), Strip([Segment("words")])
    for cuts in ([5], [2, 5], [5, 9]):
        assert [part.text for part in divide_without_cycle(ours, cuts)] == [
            part.text for part in theirs.divide(cuts)
        ]
    assert divide_without_cycle(ours, [5]) is not divide_without_cycle(ours, [5])
    assert theirs.divide([5]) is theirs.divide([5])


def test_the_frame_rate_is_set_before_textual_reads_it():
    script = "import aurora_tui.cli.desk, textual.constants; print(textual.constants.MAX_FPS)"
    environment = {name: value for name, value in os.environ.items() if name != "TEXTUAL_FPS"}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment).split() == [b"250"]
