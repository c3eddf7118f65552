import pytest

from aurora_tui.analysis.fields.columns import ColumnMatcher
from aurora_tui.workspace.values.columns import DEFAULT_VALUES
from aurora_tui.workspace.values.form_values import FormValues
from tests.fake_driver import shipped_heuristics


@pytest.mark.parametrize(
    ("label", "own", "column"),
    [
        ("Username or email address", "username", "username"),
        ("Email/username", "username", "username"),
        ("E-Mail oder Telefonnummer", "phone", "phone"),
        ("Username or email address", "email", "email"),
        ("Username or email address", "city", "email"),
        ("User email", "username", "email"),
    ],
)
def test_a_field_for_either_kind_of_account_gets_the_testers_own(label, own, column):
    values, heuristics = FormValues({**DEFAULT_VALUES, own: "mine"}), shipped_heuristics().current
    matcher = ColumnMatcher(values.columns, heuristics.columns, heuristics.vocabulary, lambda: None)
    assert matcher.named_in(label) == column
