"""Each special rule of the generator, on the real screens of several apps that it helps."""

import pytest

from aurora_tui.analysis.screen import analyse
from aurora_tui.generate.collections import names_page
from aurora_tui.generate.patterns import hypotheses
from aurora_tui.generate.patterns.intents import Intents, negative_button
from aurora_tui.generate.reasoner import Scene
from aurora_tui.screen.files import load_screen
from aurora_tui.screen.trace import read_trace
from tests.fake_driver import shipped_heuristics
from tests.generate.sketches import features, observed, reasoner


@pytest.fixture
def real(shared):
    """Loads a screen of the training corpus by its id, or a task's state as `TASK/NUMBER`."""

    def load(name):
        task, _, number = name.partition("/")
        if not number:
            return load_screen(shared / "corpus" / "train" / f"{name}.webp")
        states = read_trace(shared / "tasks" / task).states.values()
        return next(each.load() for each in states if each.picture.stem.endswith(f"_{int(number):06}"))

    return load


@pytest.fixture(scope="module")
def intents():
    return Intents(shipped_heuristics().current.full_vocabulary, lambda: None)


def labels(screen):
    return {widget.label for widget in screen.top}


@pytest.mark.parametrize(
    ("source", "label", "target", "name", "is_named"),
    [
        ("buzzfeed-913/3", "Bookmark", "6aa78498ad", "Bookmarks", True),
        ("buzzfeed-913/3", "Bookmark", "7852f6de62", "Books", False),
        ("deepl-107/3", "Add to favorites", "deepl-107/3", "FAVORITES", True),
        ("050dbc088a", "Favorite", "0840b2378c", "Favorites", True),
        ("091bca65a8", "Follow", "04d93f9a4c", "Following", True),
        ("619e812cc3", "Add to playlist…", "33f8bf9932", "PLAYLISTS", True),
        ("619e812cc3", "Add to playing queue", "33f8bf9932", "PLAYLISTS", False),
    ],
)
def test_a_label_names_the_page_that_collects_its_items(real, source, label, target, name, is_named):
    assert label in labels(real(source))
    assert name in labels(real(target))
    assert names_page(label, name) == is_named


@pytest.mark.parametrize("name", ["buzzfeed-913/0", "0f851d8287", "usatoday-920/9"])
def test_rows_of_prose_are_items(real, name):
    screen = real(name)
    assert len(observed(screen).items(screen)) > 3


@pytest.mark.parametrize("name", ["deepl-108/3", "fm1-20/3", "fm3-20/3", "home_budget-102/15"])
def test_rows_that_each_have_the_same_button_are_items(real, name):
    screen = real(name)
    assert len(observed(screen).items(screen)) > 1


@pytest.mark.parametrize(("name", "label"), [("24d2992b24", "Play"), ("fm1-20/6", "Copy")])
def test_a_docked_bar_gives_its_features_on_only_one_page(real, name, label):
    screen = real(name)
    app_model = observed(screen)
    first = reasoner().hypothesise(Scene(screen, app_model))
    again = reasoner().hypothesise(Scene(screen, app_model, known=first))
    assert label in {each.goal for each in first} - {each.goal for each in again}


@pytest.mark.parametrize("name", ["a25-906/0", "expense2-908/0", "fm3-20/3", "shop1-910/0"])
def test_a_floating_button_without_words_adds(real, intents, name):
    structure = analyse(real(name)).structure
    assert (structure.label(structure.fab), intents.of(structure.fab, structure)) == ("", {"add"})


@pytest.mark.parametrize("name", ["home_budget-101/18", "0a28ab7edf", "expense1-908/0"])
def test_a_keypad_or_a_calendar_has_no_features(real, name, monkeypatch):
    screen = real(name)
    assert features(screen) == {}
    monkeypatch.setattr(hypotheses, "KEYS", 1000)
    assert features(screen)


@pytest.mark.parametrize("name", ["0fea9772d4", "83e46f2715", "d3cdc37f04"])
def test_an_advert_has_no_features(real, name):
    screen = real(name)
    assert features(screen)
    assert features(screen, "ad") == {}


@pytest.mark.parametrize("name", ["buzzfeed-920/6", "etsy-920/3", "money-104/3", "006efe39e5"])
def test_the_cross_in_a_field_clears_no_list(real, name):
    screen = real(name)
    assert "Clear query" in labels(screen)
    assert "Clear query" not in features(screen)


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("3430905444", "Enter destination"),
        ("389a64bec1", "Enter food name or brand"),
        ("3e257d19dc", "What do you want to learn?"),
    ],
)
def test_a_lone_field_in_a_search_view_is_a_search(real, name, hint):
    assert features(real(name))[hint] == "search"


@pytest.mark.parametrize(
    ("name", "label"), [("etsy-920/6", "Price"), ("126847d102", "One way"), ("0ec0f14fb8", "歌曲")]
)
def test_a_line_of_chips_is_a_choice(real, name, label):
    assert features(real(name))[label] == "choose"


@pytest.mark.parametrize("name", ["abc-913/3", "buzzfeed-913/0", "geek-920/0"])
def test_a_pager_is_swiped_through(real, name):
    assert any(goal.startswith("Swipe through") for goal in features(real(name)))


@pytest.mark.parametrize(("name", "label"), [("1483ec0fae", "稍后再提醒"), ("54c63ade9e", "不，谢谢")])  # noqa: RUF001
def test_the_first_of_two_answers_is_the_negative(real, intents, name, label):
    structure = analyse(real(name)).structure
    assert structure.label(negative_button(structure, intents)) == label


@pytest.mark.parametrize(("name", "label"), [("137abb12ca", "3 comments"), ("64075dd9ed", "View All (24)")])
def test_a_count_may_be_the_label_of_a_control(real, name, label):
    structure = analyse(real(name)).structure
    assert label in {each.text for each in structure.counters if structure.control_of(each)}
