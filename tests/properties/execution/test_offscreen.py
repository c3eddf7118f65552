from dataclasses import replace

from aurora_tui.properties.execution.offscreen import is_under_bar
from aurora_tui.screen import Box
from tests.generate.sketches import WHOLE, button, node, page


def test_a_rows_button_is_under_the_fixed_header_of_a_web_page():
    rows = [node("View", button(f"Delete {name}")) for name in ("milk", "tea")]
    screen = page("Shop", node("WebView", button("Home"), node("GridView", *rows), scrollable=True))
    header, passed = Box(0, 0, 400, 90), Box(0, 20, 400, 80)
    boxes = {2: WHOLE, 3: header, 4: WHOLE, 5: passed, 6: passed}
    screen = replace(screen, widgets=tuple(replace(w, box=boxes.get(w.index, w.box)) for w in screen.widgets))
    assert [widget.text for widget in screen.top if widget.clickable and is_under_bar(widget, screen)] == [
        "Delete milk"
    ]
