import pytest

from aurora_tui.properties.language.parsing import parse_selector
from aurora_tui.screen import Box, Screen, Size, Widget
from aurora_tui.screen.files import hierarchy_beside, load_hierarchy
from aurora_tui.screen.selector import selector_for

APP = "com.app"


def node(place, parent, box, kind="View", name="", **rest):
    resource_id = f"{APP}:id/{name}" if name and ":" not in name else name
    return Widget(
        Box(*box), f"x.{kind}", resource_id=resource_id, package=APP, index=place, parent=parent, **rest
    )


SCREEN = Screen(
    Size(100, 1000),
    widgets=(
        node(0, None, (0, 0, 100, 1000)),
        node(1, 0, (0, 0, 100, 20), "TextView", "android:id/title", text="Inbox.."),
        node(2, 0, (0, 20, 100, 80), "RecyclerView", "list"),
        node(3, 2, (0, 20, 100, 40)),
        node(4, 3, (0, 20, 60, 40), "TextView", "title", text="Milk"),
        node(5, 3, (60, 20, 100, 40), "CheckBox", "done", checked=True),
        node(6, 2, (0, 40, 100, 60)),
        node(7, 6, (0, 40, 60, 60), "TextView", "title", text="Oat milk"),
        node(8, 6, (60, 40, 100, 60), "CheckBox", "done"),
        node(9, 2, (0, 60, 100, 80)),
        node(10, 9, (0, 60, 60, 80), "TextView", "title", text="Tea"),
        node(11, 0, (0, 80, 50, 100), clickable=True),
        node(12, 11, (0, 80, 50, 100), "TextView", text="Save"),
        node(13, 0, (50, 80, 100, 100), clickable=True, description="More"),
        node(14, 0, (0, 0, 0, 0), "TextView", "title", text="Hidden"),
        Widget(Box(0, 0, 100, 5), text="12:00", package="com.android.systemui", index=15),
    ),
)


@pytest.mark.parametrize(
    ("selector", "places"),
    [
        ("#title", [4, 7, 10]),
        ("#android:id/title", [1]),
        ('"Milk"', [4]),
        ('~"MILK"', [4, 7]),
        ('"Inbox😀"', [1]),
        ('"12:00"', []),
        ('desc~"mo" clickable', [13]),
        ('class="x.CheckBox" unchecked', [8]),
        ("2nd #title", [7]),
        ("4th #title", []),
        ("last CheckBox", [8]),
        ('clickable has "Save"', [11]),
        ("anything child of #list without #done", [9]),
        ("TextView inside #list", [4, 7, 10]),
        ("#title beside checked", [4]),
        ("#title beside #title", []),
        ('#done near "Oat milk"', [8]),
        ('#done near "Tea"', []),
        ('#done right of "Milk"', [5]),
        ("TextView left of #done", [4, 7]),
        ('TextView below "Milk"', [7]),
        ("TextView above (#title beside unchecked CheckBox)", [4]),
    ],
)
def test_what_a_selector_finds(selector, places):
    assert [widget.index for widget in parse_selector(selector).find(SCREEN)] == places


@pytest.mark.parametrize(
    ("place", "written"),
    [
        (1, "#android:id/title"),
        (2, "#list"),
        (4, '"Milk"'),
        (8, '#done near "Oat milk"'),
        (11, 'clickable has "Save"'),
        (13, 'desc="More"'),
    ],
)
def test_the_selector_for_a_widget_is_short(place, written):
    assert str(selector_for(SCREEN.widgets[place], SCREEN)) == written


def test_on_real_screens_each_control_gets_a_selector_that_finds_it_alone(shared):
    hierarchies = filter(
        None, map(hierarchy_beside, sorted((shared / "corpus" / "train").glob("*.webp"))[::40])
    )
    tried = 0
    for path in hierarchies:
        screen = Screen(Size(1440, 2560), widgets=load_hierarchy(path).widgets)
        for widget in (widget for widget in screen.top if widget.interactive and widget.box.area):
            assert parse_selector(str(selector_for(widget, screen))).find(screen) == [widget]
            tried += 1
    assert tried > 50


def test_an_id_may_have_hyphens_as_on_a_web_page():
    field = Widget(Box(0, 0, 9, 9), resource_id="new-item", index=0)
    assert parse_selector("#new-item").find(Screen(Size(9, 9), widgets=(field,))) == [field]
