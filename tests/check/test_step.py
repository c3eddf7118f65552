import pytest

from aurora_tui.check.step import BugStep
from aurora_tui.screen import Box, Point, Screen, Size, Widget
from aurora_tui.screen.actions import BACK, Rotate, Swipe, Tap, Type
from aurora_tui.workspace.values.form_values import FormValues

VALUES = FormValues({"pin": "2468", "email": "a@example.com"})


def listing(*titles):
    widgets = [
        Widget(Box(0, 0, 400, 800), "android.widget.FrameLayout", package="app", index=0),
        Widget(Box(0, 0, 400, 800), "androidx.RecyclerView", index=1, parent=0, scrollable=True),
    ]
    for number, title in enumerate(titles):
        top, row = number * 100, len(widgets)
        widgets += [
            Widget(Box(0, top, 400, top + 100), index=row, parent=1, clickable=True),
            Widget(Box(0, top, 300, top + 100), text=title, index=row + 1, parent=row),
            Widget(
                Box(300, top, 400, top + 100),
                resource_id="a:id/star",
                index=row + 2,
                parent=row,
                clickable=True,
            ),
        ]
    return Screen(Size(400, 800), widgets=tuple(widgets), activity="app/app.Main")


def test_a_nameless_control_is_found_again_by_its_row():
    step = BugStep.of(Tap(Point(350, 150)), "explorer", listing("Milk", "Eggs"), VALUES)
    later = listing("Tea", "Milk", "Jam", "Eggs")
    assert step.words == 'Tap the star of "Eggs"'
    assert step.action_on(later, step.mark.find(later), VALUES) == Tap(Point(350, 350))


def test_a_row_is_found_whatever_its_numbers_and_another_stands_in_for_a_missing_one():
    locator = BugStep.of(Tap(Point(50, 50)), "explorer", listing("3 items"), VALUES).mark
    assert locator.find(listing("Tea", "12 items")).box.top == 100
    assert locator.find(listing("Tea")) is None
    assert locator.find_stand_in(listing("Tea")).box.top == 0


@pytest.mark.parametrize(("typed", "retyped"), [("2468", "1357"), ("6", "5")])
def test_a_secret_is_kept_by_column_and_typed_from_the_values_of_the_day(typed, retyped):
    screen = Screen(Size(400, 800))
    step = BugStep.of(Type(Point(9, 9), typed, "pin", secret=True), "navigator", screen, VALUES)
    assert "text" not in step.action
    assert step.action_on(screen, None, FormValues({"pin": "1357"})).text == retyped


def test_a_secret_that_the_app_shows_is_not_in_the_words():
    assert "2468" not in repr(BugStep.of(Tap(Point(50, 50)), "explorer", listing("PIN 2468"), VALUES))


def test_a_point_on_a_canvas_scales_to_another_phone():
    step = BugStep.of(Tap(Point(100, 200)), "explorer", Screen(Size(400, 800)), VALUES)
    assert step.words == "Tap the screen 25% across and 25% down"
    assert step.action_on(Screen(Size(800, 1200)), None, VALUES) == Tap(Point(200, 300))


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (Swipe(Point(200, 50), Point(10, 50)), 'Swipe left on "Milk"'),
        (Swipe(Point(200, 700), Point(200, 50)), "Swipe up"),
        (BACK, "Press Back"),
        (Rotate(1), "Turn the phone on its side"),
    ],
)
def test_steps_read_as_plain_words(action, words):
    assert BugStep.of(action, "explorer", listing("Milk"), VALUES).words == words


def test_a_control_is_found_again_under_another_made_up_id():
    def menu(name):
        button = Widget(Box(0, 0, 90, 90), text="Menu", resource_id=name, index=1, parent=0, clickable=True)
        return Screen(Size(400, 800), widgets=(Widget(Box(0, 0, 400, 800), index=0), button))

    step = BugStep.of(Tap(Point(9, 9)), "explorer", menu("menu-:r1:"), VALUES)
    assert step.widget_on(menu("menu-:r7:")).resource_id == "menu-:r7:"
