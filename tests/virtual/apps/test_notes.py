import pytest

from aurora_tui.workspace.values.columns import DEFAULT_VALUES
from tests.virtual.apps.user import User, example, features_missed

DRAWER, UP = "Open navigation drawer", "Navigate up"
SAMPLES = ["Groceries", "Team meeting", "Weekend hike", "Books to read"]
BUGS = example("notes", "bug")
# What a user sees after a bug's steps: how to look, what is right, and what the bug shows.
OUTCOMES = {
    "notes-new-note-lost": (lambda user: user.texts("note_title"), ["Dentist", *SAMPLES], SAMPLES),
    "notes-photos-lost": (lambda user: user.sees("Attached photo"), True, False),
    "notes-pinned-not-found": (lambda user: user.texts("note_title"), ["Groceries"], []),
    "notes-count-stale": (lambda user: user.texts("note_count"), ["3 notes"], ["4 notes"]),
    "notes-button-missing": (lambda user: user.sees("New note"), True, False),
    "notes-delete-ignored": (lambda user: user.texts("note_title"), SAMPLES[1:], SAMPLES),
    "notes-copy-crash": (lambda user: user.crashed, False, True),
}


def at_list(bugs="none"):
    user = User("notes", bugs).wait(1).swipe("left").swipe("left").swipe("left")
    return user.tap("Start writing", "Stay on the basic plan")


def write(user, title):
    return user.tap("New note").type("Title", title).tap(UP)


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_shows_only_when_it_is_on(bug):
    look, right, wrong = OUTCOMES[bug]
    others = ",".join(BUGS.keys() - {bug})
    seen = [look(at_list(bugs).follow(BUGS[bug]["steps"])) for bugs in ("none", others, bug, "all")]
    assert seen == [right, right, wrong, wrong]


def test_the_tour_has_nothing_to_tap_and_is_shown_once():
    assert not any(widget.clickable for widget in User("notes").wait(1).widgets)
    assert at_list().restart().page == "Notes"


def test_typing_is_saved_even_if_the_app_is_killed():
    user = at_list().tap("New note").type("Title", " Dentist ").restart()
    assert user.texts("note_title") == ["Dentist", *SAMPLES]


def test_an_empty_note_is_discarded():
    assert write(at_list(), "  ").texts("note_count") == ["4 notes"]


def test_the_editor_returns_to_the_page_that_opened_it():
    user = at_list().tap("Search").type("Search your notes", "RECEIPTS")
    assert user.tap("Tax return", "Unarchive").page == "Search"
    assert user.tap(UP).texts("note_title") == [*SAMPLES, "Tax return"]


def test_a_deleted_note_is_not_found_until_it_is_restored():
    user = at_list().tap("Groceries", "More options", "Delete", "Search").type("Search your notes", "lemons")
    assert user.sees("No matching notes")
    assert user.tap(UP, DRAWER, "Trash", "Groceries", "Restore", UP).texts("note_title") == SAMPLES


def test_pinned_notes_come_first_in_any_order():
    user = at_list().tap("Weekend hike", "Pin", UP, DRAWER, "Settings", "Sort order", "By title", UP)
    assert user.texts("note_title") == ["Weekend hike", "Books to read", "Groceries", "Team meeting"]


def test_photos_come_from_the_picker_and_the_camera():
    user = at_list().tap("Groceries", "Attach", "Choose image", "Photo taken on May 2")
    user.tap("Attach", "Take photo", "Only this time", "Shutter", "Done", "Attached photo")
    assert user.sees("1 of 2")
    assert len(user.tap("Remove photo", "Remove").all("Attached photo")) == 1


def test_private_notes_need_the_pin_again_after_a_restart():
    user = at_list().tap(DRAWER, "Private", *"1111")
    assert user.sees("Wrong PIN. Try again.")
    assert user.tap(*DEFAULT_VALUES["pin"]).texts("note_title") == ["Gift ideas"]
    assert user.restart().tap(DRAWER, "Private").page == "Unlock"


def test_the_third_note_brings_one_plea_for_a_rating():
    user = write(write(write(at_list(), "One"), "Two"), "Three")
    assert user.press("back").sees("Do you like Notes?")
    assert write(user.tap("No, thanks"), "Four").texts("note_count") == ["8 notes"]


def test_every_feature_starts_where_it_is_said_to():
    user = at_list().tap("Weekend hike", "Reminder", "OK", "Attached photo", UP, "Attach").press("back")
    user.tap("More options", "Delete", DRAWER, "Trash", "Weekend hike", "Restore", UP)
    user.tap(DRAWER, "Archive").long_press("Tax return").tap("Unarchive", UP)
    user.tap(DRAWER, "Private", *DEFAULT_VALUES["pin"], UP, DRAWER, "Settings", UP)
    assert features_missed(user) == []
