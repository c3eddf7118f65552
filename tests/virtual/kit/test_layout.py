from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.screen import Box
from aurora_tui.virtual.kit import ui
from aurora_tui.virtual.kit.glyphs import text_width, wrap
from aurora_tui.virtual.kit.layout import lay_out

AREA = Box(0, 0, 300, 200)


def boxes(view, **offsets):
    return {placed.view.id: placed.visible for placed in lay_out(view, AREA, offsets)}


def rows(**options):
    return ui.Scroll([ui.View(id=name, width=ui.FILL, height=100) for name in "abc"], **options)


def test_filling_children_share_what_is_left():
    cells = [
        ui.View(id=name, width=width, height=10)
        for name, width in (("a", ui.FILL), ("b", 60), ("c", ui.FILL))
    ]
    placed = boxes(ui.Row(cells, gap=10, padding=10))
    assert [placed[name] for name in "abc"] == [(10, 10, 110, 20), (120, 10, 180, 20), (190, 10, 290, 20)]


def test_gravity_places_a_view_in_a_stack():
    corner = ui.View(id="a", width=20, height=20, gravity=(ui.END, ui.CENTRE))
    assert boxes(ui.Stack([None, corner], height=ui.FILL))["a"] == (280, 90, 300, 110)


def test_scrolling_clips_and_stops_at_the_end():
    assert boxes(rows(), scroll=30)["c"] == (0, 170, 300, 200)
    assert boxes(rows(), scroll=999)["c"] == boxes(rows(from_end=True))["c"] == (0, 100, 300, 200)


@given(st.text("il W\né", max_size=80), st.integers(20, 200))
def test_wrapped_lines_fit_and_lose_no_letter(text, width):
    lines = wrap(text, 14, "regular", width, None)
    assert all(text_width(line, 14, "regular") <= width + 1 for line in lines)
    assert "".join("".join(lines).split()) == "".join(text.split())


def test_text_beyond_the_last_line_is_elided():
    (line,) = wrap("one two three four five", 14, "regular", 80, 1)
    assert line.startswith("one two")
    assert line.endswith("…")
