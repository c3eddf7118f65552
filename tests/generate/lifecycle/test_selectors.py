"""Selectors on saved pages of the live apps."""

import zipfile
from pathlib import Path

import pytest

from aurora_tui.generate.lifecycle.page_stories import switch_between
from aurora_tui.generate.lifecycle.selectors import fixed_part, number_selectors, selector_of
from aurora_tui.screen import Screen, Size
from aurora_tui.screen.files import load_hierarchy
from tests.navigate.pages import button, field, page

SCREENS = Path(__file__).parents[3] / "benchmarks/data/live-screens.zip"


@pytest.fixture(scope="module")
def screens(tmp_path_factory):
    folder = tmp_path_factory.mktemp("screens")
    with zipfile.ZipFile(SCREENS) as archive:
        names = [name for name in archive.namelist() if name.startswith(("ihatemoney", "oscar"))][::6]
        found = [load_hierarchy(Path(archive.extract(name, folder))) for name in names]
    return [Screen(Size(720, 1520), widgets=each.widgets) for each in found]


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("Basket Total: £42.00", "Basket Total:"),
        ("Open Test abcdefgh now", "Open"),
        ("3 items", "items"),
        ("12.50", ""),
        ("\uf007 List users", "List users"),
    ],
)
def test_numbers_and_typed_words_are_no_part_of_a_label(text, part):
    assert fixed_part(text, ["abcdefgh"]) == part


def test_a_selector_finds_its_control_and_never_by_position(screens):
    found = [(w, s, each) for s in screens for w in s.top if w.clickable and (each := selector_of(w, s))]
    assert len(found) > 50
    for widget, screen, selector in found:
        assert selector.position is None
        assert selector.find(screen)[0] in (widget, *screen.ancestors(widget), *screen.descendants(widget))


def test_a_numbers_selector_reads_that_number_and_not_its_row(screens):
    found = [
        (each, widget, screen) for screen in screens for each, widget in number_selectors(screen).items()
    ]
    assert found
    assert [each.find(screen)[0].label for each, _, screen in found] == [w.label for _, w, _ in found]


def test_the_two_labels_of_a_switch_share_whole_words():
    old, new = (page(label).top[-1] for label in ("Enable auto hold", "Disable auto hold"))
    assert str(switch_between(old, new)) == 'Button ~"auto hold"'


@pytest.mark.parametrize(
    ("control", "selector"),
    [(button(), 'Button "" desc=""'), (field("Search text Search text"), 'hint~"Search text"')],
)
def test_a_wordless_button_and_a_doubled_hint_get_plain_selectors(control, selector):
    screen = page(control, "Save")
    assert str(selector_of(screen.top[1], screen)) == selector
