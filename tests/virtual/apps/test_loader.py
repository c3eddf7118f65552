import re
from pathlib import Path

import pytest

from aurora_tui.errors import InputError
from aurora_tui.virtual.apps.loader import load_app
from tests.virtual.apps.user import User

MANUAL = Path(__file__).parents[3] / "docs" / "widget-kit.md"
OPENING = "from aurora_tui.virtual.kit import ui\n"


@pytest.mark.parametrize(("bugs", "tasks"), [("none", ["a", "b", "c"]), ("third-task-lost", ["a", "b"])])
def test_the_app_in_the_manual_works(tmp_path, bugs, tasks):
    path = tmp_path / "tasks.py"
    path.write_text(re.search(r"```python\n(.+?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1])
    user = User(path, bugs)
    for task in "abc":
        user.type("task", task).tap("Add")
    assert user.texts("title") == tasks


def test_a_bundled_name_may_have_any_case():
    assert load_app("Notes").package == "com.example.notes"


@pytest.mark.parametrize(
    ("name", "cause"), [("shopp", "give one of shop, notes"), ("gone.py", "cannot be read")]
)
def test_an_app_that_is_not_there(name, cause):
    with pytest.raises(InputError, match=cause):
        load_app(name)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "must define one app"),
        ("def (", "2.*not valid Python"),
        ("ui.Icon('hoem')", "2.*try 'home'"),
        ("ui.App('a', 'a', [])", "2.*not a package name"),
        ("ui.App('a', 'com.a', [])", "2.*one or more Page classes"),
        ("ui.Bug('all', '')", "2.*not a bug id"),
        ("raise SystemExit(1)", "2.*SystemExit"),
    ],
)
def test_a_broken_file_is_blamed_with_its_line(tmp_path, source, cause):
    path = tmp_path / "app.py"
    path.write_text(OPENING + source)
    with pytest.raises(InputError, match=rf"app\.py.*{cause}"):
        load_app(path)
