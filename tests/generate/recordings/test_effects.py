import pytest

from aurora_tui.generate.evidence import Move
from aurora_tui.generate.patterns.intents import Intents
from aurora_tui.generate.recordings.outcomes import RecordingReader
from aurora_tui.generate.recordings.walks import Walk
from tests.fake_driver import shipped_heuristics
from tests.generate.sketches import (
    APP,
    attempt,
    button,
    dialog,
    field,
    node,
    page,
    press,
    reasoner,
    row,
    rows,
    tap,
    text,
    type_,
)


def outcomes(*course):
    intents = Intents(shipped_heuristics().current.full_vocabulary, lambda: None)
    return RecordingReader(APP, [Walk.of(attempt(*course))], reasoner(), intents).outcomes()


def rule(*course):
    """The steps and the postcondition of the one rule that some screens and moves give."""
    [outcome] = outcomes(*course)
    [proposal] = outcome.proposals
    return [
        list(map(str, part.lines))
        for part in (proposal.property.interaction, proposal.property.postcondition)
    ]


def bills(total, *listed):
    items = (row(name, text(amount, "amount")) for name, amount in listed)
    return page("Bills", text(f"Total ${total}", "total"), rows(*items), button("New bill", "new"))


def bill(what="", cost=""):
    return page("Bill", field("What", what), field("Cost", cost), button("Save", "save"))


RENT, GAS = ("Rent", "-500.00"), ("Gas", "-30.00")
BILLS = bills(530, RENT, GAS)
ENTERING = (
    BILLS,
    tap("New bill"),
    bill(),
    type_("What", "Tea"),
    bill("Tea"),
    type_("Cost", "40"),
    bill("Tea", "40"),
)


def test_a_typed_number_stays_near_the_recorded_one_and_moves_the_total():
    steps, holds = rule(*ENTERING, tap("Save"), bills(570, RENT, GAS, ("Tea", "-40.00")))
    assert steps[:2] == ["let text = random text", "let number = random number 40 to 50"]
    assert holds == [
        "#name $text",
        "number in #amount near #name $text == 0 - $number",
        "count #name == $items + 1",
        "number in #total == $total + $number",
    ]


def test_a_form_whose_entries_never_show_must_at_least_close():
    assert rule(*ENTERING, tap("Save"), BILLS)[1][0] == "no #cost"


def test_an_edit_is_looked_for_in_the_row_of_any_item():
    steps, holds = rule(
        *(BILLS, tap("Gas"), bill("Gas", "30"), type_("Cost", "35"), bill("Gas", "35")),
        *(tap("Save"), bills(535, RENT, ("Gas", "35.00"))),
    )
    assert "let name = text of random #name" in steps
    assert holds == ["number in #amount near #name $name == $number", "count #name == $items"]


def test_an_amount_from_the_apps_own_keypad_is_looked_for():
    def keypad(shown):
        return page("Amount", text(shown, "shown"), button("4"), button("2"), button("Save", "save"))

    _, holds = rule(
        *(BILLS, tap("New bill"), keypad("-"), tap("4"), keypad("4.0"), tap("2"), keypad("42.0")),
        *(tap("Save"), bills(572, RENT, GAS, ("Other", "-42.00"))),
    )
    assert holds == ["numbers in #amount contains -42.00", "count #name == $items + 1"]


def groups(*names, notice=""):
    """A web page with a table, and a list of notices that may quote a name."""

    def line(name, tick_id=""):
        tick = node("CheckBox", web_id=tick_id, clickable=True, checkable=True)
        link = node("View", text(name), description=name, clickable=True)
        return node(
            "View", node("View", tick, text=f"Select {name}"), node("View", link, text=name), across=True
        )

    table = node("GridView", line("Name", "all"), *map(line, names), web_id="table")
    return page("Groups", node("WebView", node("ListView", node("View", text(notice))), table))


def test_an_item_of_a_web_table_is_told_from_its_heading_and_from_a_notice():
    def link(screen):
        return Move("tap", next(w.index for w in screen.top if w.description == "Staff"))

    group = page("Group", button("Delete", "delete"))
    steps, holds = rule(
        groups("Guests", "Staff"), link, group, tap("Delete"), groups("Guests", notice="Staff")
    )
    assert steps[:2] == ["let name = text of random TextView inside #table", 'stop if $name == "Name"']
    assert holds[1:] == ["no TextView $name inside #table", "count TextView inside #table == $items - 1"]


def finder(query, *names):
    return page("Pantry", field("Search", query), rows(*names))


def test_a_search_of_the_pages_own_list_is_for_any_item():
    steps, holds = rule(
        finder("", "Red rice", "Oats", "Salt"), type_("Search", "rice"), finder("rice", "Red rice")
    )
    assert steps == ["let query = text of random #name", "type $query into #search"]
    assert holds == ["#name ~$query", "every #row is anything has ~$query"]


def test_a_search_elsewhere_keeps_its_query_and_does_not_stop_at_suggestions():
    results = page("Results", rows("Rice cakes", "Wild rice"))
    steps, holds = rule(
        finder(""), type_("Search", "rice"), finder("rice", "rice cooker"), press("enter"), results
    )
    assert (steps[0], steps[-1], holds) == ('let query = "rice"', "press enter", ["#name ~$query"])


def test_a_suggestion_that_is_picked_keeps_its_query():
    def places(*names):
        return page("Places", button("New place", "new"), rows(*names))

    def asking(typed, *offered):
        return page("Where", field("Town", typed), rows(*offered))

    steps, holds = rule(
        *(
            places("Oslo"),
            tap("New place"),
            asking(""),
            type_("Town", "Lyon"),
            asking("Lyon", "Lyon 2", "Lyon 3"),
        ),
        *(tap("Lyon 2"), places("Oslo", "Lyon 2")),
    )
    assert (steps[0], holds[0]) == ('let query = "Lyon"', "#name ~$query")


def test_an_item_is_chosen_before_it_is_counted():
    folded = page("Bills", button("Show all", "all"), rows(row("Rent", text("-500.00", "amount"))))
    steps, _ = rule(
        *(folded, tap("Show all"), BILLS, tap("Gas"), bill("Gas"), type_("What", "Heat"), bill("Heat")),
        *(tap("Save"), bills(530, RENT, ("Heat", "-30.00"))),
    )
    assert steps.index("let name = text of random #name") < steps.index("stop unless count #name $name == 1")


def test_clearing_leaves_no_item():
    full = page("History", button("Clear", "clear"), rows("Rice", "Oats"))
    empty = page("History", button("Clear", "clear"), rows(), text("Nothing yet", "empty"))
    assert rule(full, tap("Clear"), empty) == [["tap #clear"], ["no #name", '#empty "Nothing yet"']]


@pytest.mark.parametrize(("setting", "shown"), [("Theme", "#value $choice"), ("Language", '#value "Two"')])
def test_any_option_is_chosen_unless_it_is_a_language(setting, shown):
    def settings(value):
        return page("Pantry", button(setting, "open"), text(value, "value"))

    options = (node("RadioButton", id="option", text=each, checkable=True) for each in ("One", "Two"))
    picking = settings("One"), tap(setting), dialog(setting, *options), tap("Two"), settings("Two")
    assert rule(*picking)[1] == [shown]


def test_a_notice_is_the_effect_where_nothing_else_is():
    plain, told = (
        page("Pantry", button("Back up", "backup"), *more) for more in ((), [text("All safe", "note")])
    )
    assert rule(plain, tap("Back up"), told) == [["tap #backup"], ['#note "All safe"']]


def pin(holds):
    return page("Lock", field("Password", holds), button("Save", "save"))


@pytest.mark.parametrize(
    ("course", "reason"),
    [
        ((BILLS, tap("New bill"), bill()), "the steps only move between pages"),
        ((bill(), tap("Save"), bill()), "the last step changed nothing"),
        ((*ENTERING, press("back"), BILLS), "what was typed is not shown afterwards"),
        ((pin(""), type_("Password"), pin("qwertyui"), tap("Save"), BILLS), "it types a password"),
    ],
)
def test_steps_without_a_rule_say_why(course, reason):
    [outcome] = outcomes(*course)
    assert not outcome.proposals
    assert outcome.reason.startswith(reason)
