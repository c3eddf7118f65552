import json
from dataclasses import replace

import pytest

from aurora_tui.events import GeneratorRan, ScreenSeen
from aurora_tui.runs.stats import RunStats
from aurora_tui.runs.watcher import Watcher
from aurora_tui.screen.actions import swipe_over
from aurora_tui.virtual.kit import ui
from tests.runs.rig import events_of, execute, tap, tap_on


class Shelves(ui.Page):
    """One activity with two pages. The first changes its layout as it is filled."""

    books = 0
    shows_help = False

    def view(self):
        if self.shows_help:
            return ui.scaffold(ui.top_bar("Help"), ui.Text("Ask at the desk", id="advice"))
        notes = [ui.Text("Shelved", id=f"note_{number}") for number in range(self.books)]
        buttons = ui.button("Shelve", self.shelve, id="shelve"), ui.button("Help", self.help, id="help")
        return ui.scaffold(ui.top_bar("Shelves"), ui.Text("Your books", id="heading"), *buttons, *notes)

    def shelve(self):
        self.books += 1

    def help(self):
        self.shows_help = True


LIBRARY = ui.App("library", "org.test.library", [Shelves])


def visit(*labels):
    def work(context):
        for label in labels:
            tap(context.driver("explorer"), label)

    return work


def drop_pages(folder):
    """Make the log one of a release that did not name pages."""
    records = [json.loads(line) for line in folder.log.read_text().splitlines()]
    for record in records:
        record.pop("page", None)
    folder.log.write_text("".join(f"{json.dumps(record)}\n" for record in records))


@pytest.mark.parametrize("names_pages", [True, False])
def test_a_resumed_run_does_not_count_its_pages_again(workspace, monkeypatch, names_pages):
    folder = execute(visit("Help"), workspace, LIBRARY).folder
    if not names_pages:
        drop_pages(folder)
    before = RunStats.of(folder.entries()).screens
    # A page that is met in another state would get another name, were it not known.
    monkeypatch.setattr(Shelves, "books", 1)
    resumed = execute(visit("Shelve", "Help"), workspace, LIBRARY, resume=folder.path)
    assert len({seen.layout for seen in events_of(resumed, ScreenSeen)}) == 4
    assert len(before) == 2
    assert resumed.stats.screens == before


def test_a_log_without_pages_counts_its_layouts(workspace):
    result = execute(visit("Shelve", "Help"), workspace, LIBRARY)
    layouts = {seen.layout for seen in events_of(result, ScreenSeen)}
    drop_pages(result.folder)
    assert (len(result.stats.screens), len(layouts)) == (2, 3)
    assert RunStats.of(result.folder.entries()).screens.keys() == layouts


def test_where_an_outside_generator_led_is_not_put_down_to_the_swipe_before(workspace):
    def work(context):
        driver = context.driver("explorer")
        driver.do(swipe_over(driver.screen.box, "up"), "scroll a page that does not")
        context.device.perform(tap_on(driver.screen, "Help"))
        driver.note(GeneratorRan(1))
        driver.wait(0)

    assert len(execute(work, workspace, LIBRARY).stats.screens) == 2


def test_a_close_ranking_outlives_models_that_change_while_it_is_made(workspace):
    class Desk(Watcher):
        live = True

    def work(context):
        recognizer = context.models.recognizer

        def refine(screen):
            recognizer.correct(screen, "form")
            return replace(recognizer.rank(screen), source="refined")

        recognizer.refine = refine
        return context.tracker.close_ranking().source

    assert execute(work, workspace, watcher=Desk()).value == "refined"
