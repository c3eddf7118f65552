from dataclasses import replace

import pytest

from aurora_tui.analysis import page_index
from aurora_tui.analysis.identity import same_page
from aurora_tui.analysis.locator import WidgetLocator
from aurora_tui.analysis.page_index import PageIndex
from aurora_tui.screen import Point
from aurora_tui.screen.actions import Swipe
from tests.analysis.trees import button, page, text, web_view

PAGES = {
    "Basket": ("Quantity", "Remove", "Check out"),
    "Profile": ("Change name", "Change address", "Close account"),
    "Help": ("Delivery", "Returns", "Write to us"),
}


def branded(heading, in_web_view):
    header = text("Acme", 20), button("Home", 110), button("Offers", 150)
    body = text(heading, 240), *(button(name, 300 + 50 * n) for n, name in enumerate(PAGES[heading]))
    return page(web_view("Acme", *header, *body)) if in_web_view else page(*header, *body)


@pytest.mark.parametrize("in_web_view", [True, False])
def test_one_activity_and_a_brand_header_do_not_make_one_page(in_web_view):
    screens = [branded(heading, in_web_view) for heading in PAGES]
    assert not same_page(*screens[:2])
    assert len(set(map(PageIndex().page_of, screens))) == len(PAGES)


@pytest.mark.parametrize("ids", [("ember412", "ember977"), ("menu-:r1:", "menu-:r2a:"), ("_r_1_", "_r_k_")])
def test_made_up_ids_make_neither_a_new_page_nor_a_new_control(ids):
    one, other = (
        page(web_view("Acme", text("Help", 200, id=f"{id}a"), button("Ask", 300, id=id))) for id in ids
    )
    assert one.fingerprint != other.fingerprint
    assert same_page(one, other)
    assert len(set(map(PageIndex().page_of, (one, other)))) == 1
    assert WidgetLocator.at(one, Point(200, 320), ()).find(other).resource_id == ids[1]


def test_scrolling_does_not_leave_a_page_however_much_changes():
    index, (top, bottom) = PageIndex(), (branded(heading, in_web_view=True) for heading in ("Basket", "Help"))
    assert index.page_after(top, Swipe(Point(200, 600), Point(200, 200)), bottom) == index.page_of(top)


def test_an_index_forgets_only_the_pages_that_were_seen_longest_ago(monkeypatch):
    monkeypatch.setattr(page_index, "PAGES_KEPT", 3)
    index, home = PageIndex(), page(text("Basket 1", 40))
    index.add(home, "home")
    for number in range(20):
        index.page_of(replace(page(text(f"Level {'i' * number}", 40)), activity=f"app/Level{number}"))
        index.page_of(home)
    assert (len(index._examples), len(index._spread)) == (3, 3)
    assert index.page_of(page(text("Basket 2", 40))) == "home"
