from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.errors import InputError
from aurora_tui.screen import Box, Screen, Size, Widget
from aurora_tui.screen.readers.hierarchy import MAX_DEPTH, MAX_WIDGETS
from aurora_tui.screen.readers.uiautomator import FLAGS, TEXTS, read_uiautomator, write_uiautomator

NODE = '<node bounds="[0,0][10,10]"'
texts = st.text(st.characters(exclude_categories=("Cs", "Cc", "Cn")) | st.sampled_from("\t\n\r&#;<>\"'"))
edges = st.integers(-(2**31), 2**31)
widgets = st.builds(
    Widget,
    st.builds(Box, edges, edges, edges, edges),
    **dict.fromkeys(TEXTS, texts | st.sampled_from(["&#0;", "</hierarchy>", "<?xml ?>"])),
    **dict.fromkeys(FLAGS, st.booleans()),
)


@st.composite
def trees(draw):
    tree, lineage = [], []
    for index, widget in enumerate(draw(st.lists(widgets, max_size=5))):
        lineage = lineage[: draw(st.integers(0, len(lineage)))]
        tree.append(replace(widget, index=index, parent=lineage[-1] if lineage else None))
        lineage.append(index)
    return tuple(tree)


def read(body):
    return read_uiautomator(f"<hierarchy>{body}</hierarchy>", "dump.xml").widgets


@given(trees(), texts)
def test_what_is_written_is_read_back(tree, activity):
    written = write_uiautomator(Screen(Size(10, 10), None, tree, activity=activity))
    hierarchy = read_uiautomator(written.decode(), "dump.xml")
    assert (hierarchy.widgets, hierarchy.activity) == (tree, activity)


@given(st.integers(0, 60), st.integers(0, 5), st.text(max_size=5))
def test_a_damaged_dump_is_read_or_refused_but_never_crashes(at, cut, noise):
    dump = f'<hierarchy>{NODE} text="&#97;"/></hierarchy>'
    with suppress(InputError):
        assert len(read_uiautomator(dump[:at] + noise + dump[at + cut :], "dump.xml").widgets) <= 2


def test_what_a_phone_prints_around_the_xml_is_ignored():
    dump = f"WARNING: linker\n<?xml version='1.0'?><hierarchy>{NODE}/></hierarchy>UI hierchary dumped to: x"
    assert [widget.box for widget in read_uiautomator(dump, "dump.xml").widgets] == [Box(0, 0, 10, 10)]


@pytest.mark.parametrize(
    ("written", "meant"),
    [("&#55357;&#56832;", "😀"), ("a&#55357;", "a\ufffd"), ("a&#0;&#60;", "a.<"), ("a\x1b[2J", "a.[2J")],
)
def test_characters_that_xml_forbids_do_not_lose_the_screen(written, meant):
    assert read(f'{NODE} text="{written}"/>')[0].text == meant


def test_an_entity_does_not_read_another_file(tmp_path):
    (other := tmp_path / "other.xml").write_text(f"{NODE}/>")
    dump = f'<!DOCTYPE hierarchy [<!ENTITY e SYSTEM "{other.as_uri()}">]><hierarchy>&e;</hierarchy>'
    assert read_uiautomator(dump, "dump.xml").widgets == ()


def test_the_deepest_hierarchy_allowed_is_read():
    assert read(f"{NODE}>" * MAX_DEPTH + "</node>" * MAX_DEPTH)[-1].parent == MAX_DEPTH - 2


@pytest.mark.parametrize("depth", [MAX_DEPTH + 1, 50_000])
def test_a_deeper_one_is_refused(depth):
    with pytest.raises(InputError, match="nested more than 200 deep"):
        read(f"{NODE}>" * depth + "</node>" * depth)


def test_too_many_widgets_are_refused():
    with pytest.raises(InputError, match="more than 20,000 widgets"):
        read(f"{NODE}/>" * (MAX_WIDGETS + 1))


@pytest.mark.parametrize(
    ("dump", "message"),
    [
        ("", r"dump\.xml.*not well formed"),
        ("ERROR: could not get idle state.", "not well formed"),
        (f"warning\n<hierarchy>\n{NODE}>\n</hierarchy>", r"dump\.xml, line 4: the XML is not well formed"),
        ('<hierarchy>\n<node bounds="wide"/></hierarchy>', "line 2: a node needs bounds"),
        ("<html/>", "the root is <html>"),
    ],
)
def test_an_error_names_place_and_cause(dump, message):
    with pytest.raises(InputError, match=message):
        read_uiautomator(dump, "dump.xml")
