import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.device.android.dumps import read_dump
from aurora_tui.errors import InputError
from aurora_tui.screen import Box, Widget
from aurora_tui.screen.readers.uiautomator import read_uiautomator
from aurora_tui.virtual.wire.automator.dump import automator_dump, classic_dump

TEXTS = st.text() | st.sampled_from(["<node />", "</node>", "a/>", '">'])


@st.composite
def hierarchies(draw):
    widgets, path = [], []
    for index in range(draw(st.integers(1, 8))):
        path = path[: draw(st.integers(0, len(path)))]
        widgets.append(
            Widget(Box(0, 0, 9, 9), text=draw(TEXTS), index=index, parent=path[-1] if path else None)
        )
        path.append(index)
    return widgets


@given(hierarchies())
def test_agrees_with_the_full_reader(widgets):
    for xml in automator_dump(widgets, 0, 50), classic_dump(widgets, 1):
        assert read_dump(xml) == read_uiautomator(xml, "dump").widgets


@given(hierarchies(), st.data())
def test_a_dump_that_is_cut_short_is_no_screen(widgets, data):
    xml = automator_dump(widgets, 0, 50)
    with pytest.raises(InputError):
        read_dump(xml[: data.draw(st.integers(xml.index("<node") + 8, len(xml) - 1))])


def test_agrees_on_real_dumps(shared):
    texts = [path.read_text(encoding="utf-8") for path in sorted(shared.glob("corpus/train/*.xml"))[:40]]
    assert texts
    for xml in texts:
        assert read_dump(xml) == read_uiautomator(xml, "dump").widgets
