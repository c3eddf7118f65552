import pytest

from tests.generate.sketches import attempt, button, dialog, node, page, press, proposed, tap, text, tick

PHOTO = node("ImageView", id="photo", description="Photo")
ADD, HELP, UNITS = button("Add", "add"), button("Help", "help"), button("Units", "units")


def pantry(*parts):
    return page("Pantry", HELP, UNITS, button("Scan", "scan"), *parts)


def test_control_flips():
    off, on = pantry(tick("Alerts", False)), pantry(tick("Alerts", True))
    found = proposed(attempt(off, tap("Alerts"), on, press("restart"), on, done=1))
    assert found["Alerts on Pantry switches on"] == (["tap #tick"], ["#tick checked"], False)
    assert "restart" in found["Alerts on Pantry switches on after a restart"][0]


def test_control_flips_its_words():
    found = proposed(attempt(pantry(button("Pin", "pin")), tap("Pin"), pantry(button("Unpin", "pin"))))
    assert found["Pin on Pantry switches over"][1] == ['"Unpin"']


def test_choice_is_shown():
    menu = dialog("Weigh in", button("Grams"), button("Ounces"))
    found = proposed(
        attempt(pantry(text("Grams")), tap("Units"), menu, tap("Ounces"), pantry(text("Ounces")))
    )
    assert found["Pantry shows Ounces once it is chosen"][1] == ['"Ounces"']


@pytest.mark.parametrize(("title", "expected"), [("Help", ["Help opens from Pantry"]), ("Manual", [])])
def test_named_page_opens(title, expected):
    assert list(proposed(attempt(pantry(), tap("Help"), page(title, text("Read this", "body"))))) == expected


@pytest.mark.parametrize(("afterwards", "is_suspect"), [(pantry(ADD), False), (pantry(), True)])
def test_widgets_are_kept(afterwards, is_suspect):
    found = proposed(
        attempt(pantry(ADD), tap("Help"), page("Help", text("Read")), press("back"), afterwards, done=1)
    )
    _, holds, suspect = found["Pantry keeps its buttons after a visit to Help"]
    assert (holds, suspect) == (["#add", "#help", "#scan", "#units"], is_suspect)


@pytest.mark.parametrize(("scans", "is_claimed"), [(3, True), (1, False)])
def test_main_button_stays(scans, is_claimed):
    screens = [pantry(ADD, text(f"Scanned at 9:0{minute}")) for minute in range(scans + 1)]
    found = proposed(*(attempt(screens[0], tap("Scan"), screen) for screen in screens[1:]))
    assert found.get("Pantry always offers Add") == (([], ["#add"], False) if is_claimed else None)


def test_picture_comes_and_goes():
    remove = button("Remove", "remove")
    bare, with_photo = pantry(ADD, remove), pantry(ADD, remove, PHOTO)
    found = proposed(attempt(bare, tap("Add"), with_photo), attempt(with_photo, tap("Remove"), bare))
    assert found["Add adds to Pantry"][1] == ["#photo"]
    assert found["Remove takes away from Pantry"][1] == ["no #photo"]
