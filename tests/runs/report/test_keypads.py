import pytest

from aurora_tui.events import ActionSent, AppFailed, ScreenSeen
from tests.device.stage import MAIN
from tests.runs.report.logs import TAP, Log, page_of, texts


@pytest.mark.parametrize(
    ("by", "keys", "steps"),
    [
        ("navigator", "2468", ["1 Type the code into the keypad"]),
        ("tester", "246810", ["1 Type the code into the keypad"]),
        ("explorer", "2468", ['1 Tap "2"', '2 Tap "4"', '3 Tap "6"', '4 Tap "8"']),
        ("navigator", "7", ['1 Tap "7"']),
    ],
)
def test_a_pin_tapped_on_a_keypad_is_not_spelled_out(workspace, by, keys, steps):
    log = Log(workspace).see(*keys).add(ActionSent("run", {"action": "restart", "package": "org.stage"}, ""))
    for key in keys:
        log.add(ScreenSeen(key, "keypad", MAIN, True), ActionSent(by, TAP, "a digit"))
    page = page_of(log.add(AppFailed("crash", "Oops", "")))
    assert texts(page, "//*[@class='film']/li/p")[:-1] == steps
    assert texts(page, "//*[@class='markdown']")[0].count("Tap") == str(steps).count("Tap")
