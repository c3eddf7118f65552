"""Each special rule of page identity, on real pairs of screens of one page, from several apps.

The pairs are among the `train` and `hard` rows of benchmarks/data/page-pairs.csv.
"""

import zipfile
from pathlib import Path

import pytest

from aurora_tui.analysis.identity import PageTraits, same_page
from aurora_tui.screen import Screen, Size
from aurora_tui.screen.readers.uiautomator import read_uiautomator
from tests.analysis.real import real_screen

LIVE_SCREENS = Path(__file__).parents[2] / "benchmarks" / "data" / "live-screens.zip"
RULES = {
    "_is_typed_into": {
        "Pandora": ("006efe39e5", "c2a4b355bb"),
        "trivago": ("512685b057", "a2dfa75e44"),
        "Yelp": ("4ed9773352", "abd04a0261"),
    },
    "_is_scrolled": {
        "BBC News": ("73b95c9cfa", "ff987ef0d8"),
        "a weather app": ("adae89023e", "f7ad5538bb"),
        "TodoMVC": ("todomvc/9efde6bc3461949d.xml", "todomvc/ad27b90181b4e53f.xml"),
    },
    "_has_title_scrolled_away": {
        "I Hate Money": ("ihatemoney/bbf4bb222e7f7fa2.xml", "ihatemoney/739558ea2602f7b3.xml"),
        "a podcast player": ("ff3a254f81", "543d6a53df"),
    },
}
"""Each rule's method, and by app a pair that is taken for two pages without it."""


def load(shared, name):
    if not name.endswith(".xml"):
        return real_screen(shared, name)
    with zipfile.ZipFile(LIVE_SCREENS) as archive:
        hierarchy = read_uiautomator(archive.read(name).decode(), name)
    return Screen(Size(720, 1520), None, hierarchy.widgets, activity=hierarchy.activity)


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_joins_real_screens_of_several_apps(rule, shared, monkeypatch):
    pairs = {app: [load(shared, name) for name in names] for app, names in RULES[rule].items()}
    assert [app for app, pair in pairs.items() if same_page(*pair)] == list(pairs)
    monkeypatch.setattr(PageTraits, rule, lambda *_: False)
    assert [app for app, pair in pairs.items() if same_page(*pair)] == []
