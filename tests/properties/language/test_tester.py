import pytest

from aurora_tui.errors import InputError
from aurora_tui.properties.language.python import load_rules

RULE = """from aurora_tui.api import rule

@rule("An example", when="#list")
def example(tester):
    {}
"""


@pytest.mark.parametrize(
    ("slip", "kind"),
    [
        ("open(__file__ + '.absent')", "FileNotFoundError"),
        ("next(iter(()))", "StopIteration"),
        ("raise NotImplementedError", "NotImplementedError"),
        ("raise SystemExit(0)", "SystemExit"),
    ],
)
def test_a_slip_in_a_rule_is_told_by_its_line(tmp_path, slip, kind):
    (path := tmp_path / "rules.py").write_text(RULE.format(slip))
    (rule,) = load_rules(path)
    with pytest.raises(InputError, match=f"rules.py, line 5: {kind}"):
        rule.code.run(None)
