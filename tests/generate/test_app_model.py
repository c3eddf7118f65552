from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.patterns.naming import Naming
from tests.generate.sketches import (
    APP,
    attempt,
    button,
    features,
    field,
    node,
    observed,
    page,
    press,
    proposed,
    rows,
    tap,
    text,
    type_,
    widget,
)

JARS = ("Rice", "Tea", "Salt")


def branded(*parts):
    return page("Brand", button("Menu", "menu"), *parts, activity="Main")


def card(name):
    key = JARS.index(name) + 1
    link = node("View", text=name, clickable=True, web_id=f"link-{key}")
    parts = [link, text("In stock"), button("Delete", web_id=f"delete-{key}")]
    return node("View", *parts, web_id=f"card-{name}", across=True)


def site(title, *parts):
    return page("Brand", node("WebView", *parts, text=f"{title} | Brand"), activity="Main")


def shelf(*names):
    return site("Jars", text("All jars"), node("View", *map(card, names), web_id="shelf"))


def test_one_activity_and_one_brand_header_are_not_one_page():
    jars = branded(button("Add", "add"), button("Sort", "sort"), rows("Rice", "Tea"))
    account = branded(field("Email"), button("Save", "save"), button("Log out", "out"), text("Your account"))
    about = branded(
        text("About us", "heading"), text("Jars since then", "story"), text("Made with care", "motto")
    )
    assert len(observed(jars, account, about).pages) == 3


def test_a_list_and_its_empty_state_are_one_page():
    empty = page("Basket", text("Nothing here yet", "notice"))
    full = page(
        "Basket", button("Clear", "clear"), button("Pay", "pay"), button("Sort", "sort"), rows("Rice", "Tea")
    )
    assert len(observed(empty, full).pages) == len(observed(full, empty).pages) == 1


def test_scrolling_stays_on_its_page_however_that_looks():
    top = page("Pantry", button("Add", "add"), button("Sort", "sort"))
    bottom = page("Small print", text("Terms", "terms"), button("Contact", "contact"), activity="Pantry")
    assert len(observed(top, bottom).pages) == 2
    assert len(AppModel.of(APP, [attempt(top, press("swipe up"), bottom)]).pages) == 1


def test_asking_for_a_page_does_not_turn_rows_into_items():
    screen, app_model = page("Pantry", rows("Rice", "Tea")), AppModel(APP)
    assert (app_model.page_of(screen), app_model.items(screen), app_model.texts.data) == (0, [], set())
    app_model.observe(screen)
    assert [row.name for row in app_model.items(screen)] == ["Rice", "Tea"]


def test_a_search_for_a_row_is_not_taken_for_a_new_text():
    def pantry(query):
        return page("Pantry", field("Search", query), node("RecyclerView", text("Basmati rice"), text("Tea")))

    queries = (
        attempt(pantry(""), type_("Search", each), pantry(each)) for each in ("Basmati rice", "zzzzzzzz")
    )
    assert AppModel.of(APP, list(queries)).texts.typed == {"zzzzzzzz"}


def test_a_field_is_known_by_the_caption_inside_it():
    screen = page("Pantry", node("EditText", text("Search"), clickable=True))
    assert features(screen) == {"Search": "search"}


def test_the_pictures_in_a_list_are_no_rows():
    photos = (node("ImageView", id="photo", description="Photo", clickable=True) for _ in range(2))
    screen = page("Note", node("RecyclerView", *photos), rows("Rice", "Tea"))
    assert [row.name for row in observed(screen).structure(screen).rows] == ["Rice", "Tea"]


def test_a_made_up_id_is_in_no_signature_and_no_selector():
    visits = [
        site("Jars", button("Add jar", web_id=made_up)) for made_up in ("react-aria8143-:r1:", "ember512")
    ]
    app_model = observed(*visits)
    assert {app_model.signature(widget(each, "Add jar"), each) for each in visits} == {"Button# Add jar"}
    naming = Naming(observed(visits[0]))
    assert str(naming.control(widget(visits[0], "Add jar"), visits[0])) == '"Add jar"'
    assert not any("aria" in anchor for anchor in naming.anchors(visits[0]))


def test_cards_whose_ids_differ_by_item_are_one_list():
    screen = shelf("Rice", "Tea", "Salt")
    app_model = observed(screen)
    assert [row.name for row in app_model.items(screen)] == ["Rice", "Tea", "Salt"]
    assert [len(widgets) for widgets in app_model.signatures(screen).values()] == [3, 3]
    assert features(screen) == {"Open an item of Jars": "open", "Delete": "delete"}


def test_a_property_about_such_cards_names_none_of_them():
    opening = attempt(shelf("Rice", "Tea", "Salt"), tap("Tea"), site("Jar", text("Tea", web_id="heading")))
    steps, holds, _ = proposed(opening)["An item of Jars opens under its own name"]
    assert holds[-1] == "#heading $name"
    assert steps[-1] == "tap View $name"
    assert steps[0].startswith("let name = text of random View ")
    assert "#" not in steps[0]
