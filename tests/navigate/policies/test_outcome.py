import pytest

from aurora_tui.navigate.policies.outcome import outcome_of
from tests.pages import DIALOG, button, log_in, named, page, text


def dialog(*parts):
    return page(*parts, activity="LogIn", frame=DIALOG)


@pytest.mark.parametrize(
    ("before", "after", "outcome"),
    [
        (log_in(), log_in(), "stuck"),
        (log_in(), log_in(email="ann"), "changed"),
        (log_in(), log_in(text("Wrong password", "error")), "changed"),
        (log_in(), dialog(text("Wrong password"), button("OK")), "changed"),
        (named("Advert", text("5")), named("Advert", text("4")), "changed"),
        (log_in(), dialog(text("Remember you?"), button("Yes"), button("No")), "escaped"),
        (log_in(), named("Inbox"), "escaped"),
        (named("Terms"), named("Inbox"), "escaped"),
    ],
)
def test_a_screen_that_merely_changed_is_no_escape(before, after, outcome):
    assert outcome_of(before, after) == outcome
