from aurora_tui.analysis.locator import WidgetLocator
from aurora_tui.check.choices import BiasedRandom, items_worked_on
from aurora_tui.check.step import BugStep
from aurora_tui.screen import Box, Point, Size, Widget
from aurora_tui.screen.actions import BACK, Tap, as_record

BOX, SIZE = Box(0, 0, 9, 9), Size(400, 800)


def tap(page, label, row=""):
    mark = WidgetLocator("View", "", label, row, BOX, alone=False)
    return BugStep(as_record(Tap(Point(1, 1))), "explorer", SIZE, page, page, mark=mark)


def back(page):
    return BugStep(as_record(BACK), "explorer", SIZE, page, page)


def test_an_item_is_worked_on_by_a_button_in_its_row_or_on_its_page_and_not_by_a_look():
    starring, looking = [tap("list", "Star", "Milk")], [tap("list", "Jam", "Jam"), back("item")]
    pinning = [tap("list", "Eggs", "Eggs"), tap("item", "Pin"), back("item")]
    steps = [*starring, *pinning, *looking, tap("list", "Refresh"), back("list")]
    assert items_worked_on(steps) == ["Eggs", "Milk"]


def test_the_first_favoured_item_that_is_offered_is_picked():
    offered = [Widget(BOX, text=name) for name in ("Jam", "Milk", "Tea")]
    assert {BiasedRandom(["Eggs", "Milk", "Tea"], seed).choice(offered).text for seed in range(9)} == {"Milk"}
    assert len({BiasedRandom(["Eggs"], seed).choice(offered).text for seed in range(9)}) > 1
