from dataclasses import replace

import pytest

from aurora_tui.analysis.screen import analyse
from aurora_tui.navigate.heuristics.finder import WidgetFinder
from aurora_tui.screen import Box, Widget
from aurora_tui.workspace.values.columns import DEFAULT_VALUES
from tests.fake_driver import shipped_heuristics
from tests.navigate.pages import at, button, field, page, placed, text

EMAIL, PASSWORD, CITY, SEARCH = (
    field("Email"),
    field("Password", password=True),
    field("City"),
    field("Search"),
)
LOG_IN, SIGN_UP = ("log_in", "email", "password"), ("sign_up", "email", "password")


def forms(screen):
    finder = WidgetFinder(shipped_heuristics().current, tuple(DEFAULT_VALUES), lambda: None)
    return finder.forms(analyse(screen))


def outline(screen):
    return [(form.purpose, *(each.column for each in form.fields)) for form in forms(screen)]


def nested(*layouts):
    """A page of layouts, each given as its id, its box and its parts, which are stacked inside it."""
    screen = page()
    widgets = list(screen.widgets)
    for name, box, parts in layouts:
        parent = len(widgets)
        widgets.append(Widget(box, resource_id=name, index=parent, parent=0))
        for top, part in zip(range(box.top, box.bottom, 60), parts, strict=False):
            widgets.append(
                replace(part, box=box._replace(top=top, bottom=top + 50), index=len(widgets), parent=parent)
            )
    return replace(screen, widgets=tuple(widgets))


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([EMAIL, PASSWORD, "Log in", EMAIL, PASSWORD, "Register"], [LOG_IN, SIGN_UP]),
        ([EMAIL, PASSWORD, "Register", EMAIL, PASSWORD, "Log in"], [SIGN_UP, LOG_IN]),
        ([EMAIL, PASSWORD, "Log in", EMAIL, PASSWORD], [LOG_IN, SIGN_UP]),
        ([text("Sign in"), EMAIL, PASSWORD, "Onwards", text("Sign up"), EMAIL, PASSWORD], [LOG_IN, SIGN_UP]),
        ([SEARCH, EMAIL, PASSWORD, "Log in"], [("search", "search"), LOG_IN]),
        ([SEARCH, "Search", EMAIL], [("search", "search"), ("other", "email")]),
    ],
)
def test_a_button_or_a_heading_between_fields_divides_them(parts, expected):
    assert outline(page(*parts)) == expected


@pytest.mark.parametrize(
    "parts",
    [
        [EMAIL, text("Delivery address"), CITY, "Save"],
        [EMAIL, "Select", text("Save"), CITY, "Save"],
        [EMAIL, text("Login"), field(), PASSWORD, "Register"],
        [CITY, EMAIL, placed(button("Verify"), 400, 180, 520, 232), PASSWORD, "Register"],
        [EMAIL, CITY, PASSWORD, placed(button("Save"), 0, 180, 540, 232)],
        [SEARCH, CITY, "Search"],
    ],
    ids=["section", "picker", "caption", "button beside a field", "button over the fields", "search form"],
)
def test_one_form_stays_whole(parts):
    assert len(forms(page(*parts))) == 1


def test_the_hierarchy_divides_forms_that_lie_side_by_side():
    screen = nested(
        ("", Box(0, 200, 260, 500), [EMAIL, PASSWORD, button("Log in")]),
        ("", Box(280, 200, 540, 500), [EMAIL, PASSWORD, button("Register")]),
    )
    assert outline(screen) == [LOG_IN, SIGN_UP]
    held = [[form.holds(at(screen, name)) for name in ("Log in", "Register")] for form in forms(screen)]
    assert held == [[True, False], [False, True]]


@pytest.mark.parametrize(("last", "count"), [(button("Saluti"), 2), (text("Saluti"), 1)])
def test_a_layout_called_a_form_is_one_if_it_has_a_button_in_any_language(last, count):
    screen = nested(("first-form", Box(0, 200, 540, 400), [EMAIL, last]), ("", Box(0, 400, 540, 600), [CITY]))
    assert len(forms(screen)) == count


def test_a_button_outside_every_form_may_be_any_forms():
    screen = page("Done", EMAIL, "Save", CITY)
    assert [form.holds(at(screen, "Done")) for form in forms(screen)] == [True, True]
