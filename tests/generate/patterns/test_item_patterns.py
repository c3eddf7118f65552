import pytest

from tests.generate.sketches import (
    WORD,
    attempt,
    button,
    dialog,
    field,
    page,
    press,
    proposed,
    row,
    rows,
    tap,
    text,
    tick,
    type_,
)

ANY_ITEM = "let name = text of random #name"
JARS = ("Rice", "Honey", "Salt")


def pantry(*names):
    buttons = (
        button("Add", "add"),
        button("Clear", "clear"),
        button("Sort", "sort"),
        button("Basket", "basket"),
    )
    return page("Pantry", *buttons, rows(*(row(name, button("Delete", "bin")) for name in names)))


def jar(name):
    return page("Jar", text(name, "heading"), button("Add to basket", "buy"))


def form(holds=""):
    return page("Label", field("Contents", holds), button("Save", "save"))


@pytest.mark.parametrize(("shown", "is_suspect"), [("Honey", False), ("Salt", True)])
def test_item_opens(shown, is_suspect):
    found = proposed(attempt(pantry(*JARS), tap("Honey"), jar(shown)))
    steps, holds, suspect = found["An item of Pantry opens under its own name"]
    assert (steps, holds[-1], suspect) == ([ANY_ITEM, "tap #name $name"], "#heading $name", is_suspect)


def test_an_items_name_is_asked_for_even_where_the_list_shows_it_by_the_same_id():
    opened = page("Jar", text("Honey", "name"), button("Refill", "refill"))
    _, holds, _ = proposed(attempt(pantry(*JARS), tap("Honey"), opened))[
        "An item of Pantry opens under its own name"
    ]
    assert holds[-1] == "#name $name"


def test_list_is_emptied():
    found = proposed(attempt(pantry(*JARS), tap("Clear"), pantry()))
    assert found["Clear empties Pantry"] == (["tap #clear"], ["no #name"], False)


@pytest.mark.parametrize(("left", "is_suspect"), [(("Rice", "Salt"), False), (JARS, True)])
def test_item_is_removed(left, is_suspect):
    found = proposed(attempt(pantry(*JARS), tap("Delete", "Honey"), pantry(*left)))
    steps, holds, suspect = found["Delete takes an item off Pantry"]
    assert (steps[-1], holds, suspect) == ("tap #bin near #name $name", ["no #name $name"], is_suspect)


@pytest.mark.parametrize(
    ("title", "was_marked", "is_expected"),
    [("Favorites", True, True), ("Favorites", False, False), ("Pantry", True, False)],
)
def test_item_is_removed_by_unmarking_it_only_in_the_list_that_the_mark_names(title, was_marked, is_expected):
    def listing(marked):
        return page(title, rows(row("Rice", tick("Favorite", marked)), row("Salt", tick("Favorite", True))))

    found = proposed(attempt(listing(was_marked), tap("Favorite", "Rice"), listing(not was_marked)))
    assert (f"Favorite takes an item off {title}" in found) == is_expected
    assert any("switches" in each for each in found)


@pytest.mark.parametrize(("bought", "is_suspect"), [(("Honey", "Tea"), False), (("Oil", "Tea"), True)])
def test_item_is_collected(bought, is_suspect):
    course = pantry(*JARS), tap("Honey"), jar("Honey"), tap("Add to basket"), jar("Honey"), press("back")
    evidence = attempt(*course, pantry(*JARS), tap("Basket"), page("Basket", rows(*bought)), start=1, done=2)
    _, holds, suspect = proposed(evidence)["Add to basket lists an item of Pantry in Basket"]
    assert (holds[-1], suspect) == ("TextView $name" if is_suspect else "#name $name", is_suspect)


@pytest.mark.parametrize(("listed", "is_suspect"), [((*JARS, WORD), False), (JARS, True)])
def test_text_is_kept(listed, is_suspect):
    course = pantry(*JARS), tap("Add"), form(), type_("Contents"), form(WORD), tap("Save"), pantry(*listed)
    steps, holds, suspect = proposed(attempt(*course))["What is written with Add on Pantry is kept"]
    assert steps[:4] == ["let text = random text", "tap #add", "type $text into #contents", "tap #save"]
    assert (len(holds), "$text" in holds[0], suspect) == (1, True, is_suspect)


def test_text_survives_rotation():
    course = pantry(*JARS), tap("Add"), form(), type_("Contents"), form(WORD), press("rotate"), form(WORD)
    steps, holds, _ = proposed(attempt(*course))["What is typed for Add on Pantry survives rotation"]
    assert ("rotate" in steps, holds) == (True, ["#contents $text"])


@pytest.mark.parametrize(("results", "is_suspect"), [([rows("Honey")], False), ([], True)])
def test_item_is_found(results, is_suspect):
    before, after = (
        page("Pantry", field("Search"), rows(*JARS)),
        page("Pantry", field("Search", "Honey"), *results),
    )
    found = proposed(attempt(before, type_("Search", "Honey"), after))
    steps, holds, suspect = found["Search finds an item of Pantry by its name"]
    assert (steps[-1], holds[-1], suspect) == ("type $name into #search", "count #name < $before", is_suspect)


@pytest.mark.parametrize(
    ("order", "expected"),
    [(("Honey", "Rice", "Salt"), ["texts of #name is ascending"]), (("Salt", "Honey", "Rice"), None)],
)
def test_list_is_sorted(order, expected):
    found = proposed(attempt(pantry(*JARS), tap("Sort"), pantry(*order)))
    assert found.get("Sort puts Pantry in order", (None, None))[1] == expected


def test_nothing_changes():
    question = dialog("Delete it?", button("Cancel", "no"), button("OK", "yes"))
    found = proposed(attempt(pantry(*JARS), tap("Delete", "Honey"), question, tap("Cancel"), pantry(*JARS)))
    assert found["Calling off Delete on Pantry changes nothing"][1][-1] == "#name $name"
    assert "Delete takes an item off Pantry" not in found
