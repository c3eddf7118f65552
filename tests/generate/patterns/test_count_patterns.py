import pytest

from tests.generate.sketches import (
    WORD,
    attempt,
    button,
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


def pantry(total, *names, ticked=()):
    items = (row(name, tick("Opened", name in ticked), button("Delete", "bin")) for name in names)
    return page("Pantry", text(total, "total"), rows(*items))


FULL = pantry("3 jars", "Rice", "Honey", "Salt")


@pytest.mark.parametrize(("total", "is_suspect"), [("2 jars", False), ("3 jars", True)])
def test_count_changes(total, is_suspect):
    found = proposed(attempt(FULL, tap("Delete", "Honey"), pantry(total, "Rice", "Salt")))
    _, holds, suspect = found["Delete lowers the count on Pantry"]
    assert (holds, suspect) == (["number in #total otherwise 0 == $before - 1"], is_suspect)


def test_count_changes_on_the_button_that_leads_to_where_something_is_sent():
    def tips(holds="", *sent):
        return page("Tips", field("Tip", holds), button("Send", "send"), *map(text, sent))

    jar = page("Jar", button("3 tips", "tips"))
    course = (
        jar,
        tap("3 tips"),
        tips(),
        type_("Tip"),
        tips(WORD),
        tap("Send"),
        tips("", WORD),
        press("back"),
        jar,
    )
    assert proposed(attempt(*course, start=2, done=3))["Send raises the count on Jar"][2]


def test_count_equals_list():
    found = proposed(attempt(FULL, tap("Delete", "Honey"), pantry("2 jars", "Rice", "Salt")))
    assert found["The count on Pantry is that of its list"] == (
        [],
        ["number in #total == count #name"],
        False,
    )


def test_a_count_that_follows_the_ticks_is_not_taken_for_that_of_the_list():
    ticking = attempt(FULL, tap("Opened", "Rice"), pantry("2 jars", "Rice", "Honey", "Salt", ticked=["Rice"]))
    found = proposed(ticking, attempt(FULL, tap("Delete", "Honey"), pantry("2 jars", "Rice", "Salt")))
    assert [title for title in found if "count" in title] == ["Opened lowers the count on Pantry"]


@pytest.mark.parametrize(("total", "is_suspect"), [("3 pieces", False), ("2 pieces", True)])
def test_stepper_steps(total, is_suspect):
    def basket(total, rice):
        items = (
            row(name, text(n, "amount"), button("Increase", "more"))
            for name, n in (("Rice", rice), ("Tea", "1"))
        )
        return page("Basket", text(total, "total"), rows(*items))

    found = proposed(attempt(basket("2 pieces", "1"), tap("Increase", "Rice"), basket(total, "2")))
    own = "number in #amount left of (#more near #name $name) == $before + 1"
    assert found["Increase on Basket changes its number by one"][1:] == ([own], False)
    assert found["Increase on Basket changes the count of all"][2] == is_suspect
