from aurora_tui.navigate.values.form_values import FormValues
from aurora_tui.properties.bugs.step import Step
from aurora_tui.properties.bugs.walker import Walker
from aurora_tui.screen import Point
from aurora_tui.screen.actions import CodeTap
from aurora_tui.virtual.kit import ui
from tests.properties.rig import hands_on
from tests.virtual.apps.user import User


def test_a_pin_on_a_keypad_is_kept_by_column_and_tapped_from_the_values_of_the_day():
    pressed = []

    class Lock(ui.Page):
        def view(self):
            return ui.scaffold(ui.top_bar("Locked"), ui.keypad(pressed.append, lambda: None, "Backspace"))

    with hands_on(User(ui.App("lock", "org.test.lock", [Lock]))) as hands:
        hands.read = lambda: hands.screen
        taps = [CodeTap(Point(123, 456), "pin", place) for place in range(4)]
        steps = [Step.of(tap, "navigator", hands.screen, FormValues({"pin": "2468"})) for tap in taps]
        assert Walker(hands, FormValues({"pin": "1357"})).follow(steps) == []
    assert "".join(pressed) == "1357"
    assert (steps[1].action, steps[1].mark) == ({"action": "code", "column": "pin", "place": 1}, None)
    assert steps[1].words == "Tap digit 2 of the pin"
