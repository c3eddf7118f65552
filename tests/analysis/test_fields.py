from dataclasses import replace

import pytest

from aurora_tui.analysis.screen import analyse
from aurora_tui.navigate.heuristics.finder import WidgetFinder
from aurora_tui.recognize.models.cache import find_built
from aurora_tui.recognize.sentences import SentenceEncoder, sentence_recipe
from aurora_tui.virtual.kit import ui
from aurora_tui.workspace.values.columns import DEFAULT_VALUES
from tests.analysis.real import count_apps, real_screen
from tests.fake_driver import shipped_heuristics
from tests.navigate.pages import field, page, placed, text
from tests.navigate.stage import READER, staged


def finder(encoder=None):
    return WidgetFinder(shipped_heuristics().current, tuple(DEFAULT_VALUES), lambda: encoder)


def columns(screen, encoder=None):
    return [found.column for found in finder(encoder).fields(analyse(screen))]


@pytest.mark.parametrize(
    ("hint", "column"),
    [
        ("Surname", "last_name"),
        ("Enter your e-mail address", "email"),
        ("Street address", "street"),
        ("User name", "username"),
        ("Name", "full_name"),
        ("ZIP/Postal code *", "zip"),
        ("Código postal", "zip"),
        ("Geburtsdatum (TT.MM.JJJJ)", "birth_date"),
        ("请输入手机号", "phone"),
        ("Фамилия", "last_name"),
        ("you@example.org", "email"),
        ("Voucher", None),
    ],
)
def test_a_hint_finds_its_column(hint, column):
    assert columns(page(field(hint))) == [column]


def test_a_caption_an_id_or_hidden_text_will_do():
    screen = page(text("Telephone"), field(), field(id="app:id/etFirstName"), field(password=True))
    assert columns(screen) == ["phone", "first_name", "password"]


def test_a_row_of_small_fields_is_not_taken_for_a_code():
    timer = (placed(field(value="0"), left, 300, left + 80, 350) for left in range(20, 420, 100))
    assert columns(page(*timer)) == [None] * 4


UNKNOWN, PASSWORD = field("Notandanafn"), field(password=True)


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([UNKNOWN, PASSWORD], ["username", "password"]),
        ([UNKNOWN, UNKNOWN, PASSWORD], [None, "username", "password"]),
        (
            [UNKNOWN, PASSWORD, "Log in", field("Email"), PASSWORD],
            ["username", "password", "email", "password"],
        ),
        ([field("Email"), UNKNOWN, PASSWORD], ["email", None, "password"]),
        ([UNKNOWN, PASSWORD, field("Phone")], [None, "password", "phone"]),
        ([UNKNOWN, "Save", PASSWORD], [None, "password"]),
        ([PASSWORD, UNKNOWN], ["password", None]),
        ([UNKNOWN, placed(PASSWORD, 20, 700, 520, 750)], [None, "password"]),
    ],
)
def test_an_unknown_field_directly_above_a_password_takes_the_user_name_if_its_form_has_none(parts, expected):
    assert columns(page(*parts)) == expected


def test_real_log_ins_take_the_user_name_without_their_labels_and_ids(shared):
    names = ["1e7216b9de", "2cdcd16a4a", "5bd945b6d8"]
    assert count_apps(shared, names) == 3
    for screen in (real_screen(shared, name) for name in names):
        blank = tuple(replace(w, text="", description="", hint="", resource_id="") for w in screen.widgets)
        assert columns(replace(screen, widgets=blank)) == ["username", "password"]


def test_a_hidden_field_gets_only_a_secret():
    assert columns(page(field("Email password", password=True), field("PIN", password=True))) == [
        "password",
        "pin",
    ]


def test_the_encoder_matches_languages_that_no_list_has():
    encoder = real_encoder()
    screen = page(field("Πόλη"), field("Puhelinnumero"))
    assert columns(screen) == [None, None]
    assert columns(screen, encoder) == ["city", "phone"]
    buttons = analyse(page(text("Sample"), "Απόρριψη", "Αποδοχή"))
    assert [candidate.control.label for candidate in finder(encoder).candidates(buttons, ["accept"])] == [
        "Αποδοχή"
    ]


def real_encoder():
    if not find_built(sentence_recipe()):
        pytest.skip("needs the sentence encoder in the cache")
    return SentenceEncoder.load()


def test_fields_are_found_in_a_picture_and_links_are_not_taken_for_them():
    class Drawn(ui.Page):
        def view(self):
            self.form["mail"].text = "someone@example.org"
            parts = [
                ui.Text("First name"),
                ui.text_field(self.form["first"], ""),
                ui.text_field(self.form["mail"], ""),
                ui.text_field(self.form["secret"], "Password"),
                ui.Text("Forgot password?"),
            ]
            return ui.scaffold(ui.top_bar("Your details"), ui.body(parts))

    screen = staged(Drawn, pictures=True).look()
    found = finder().fields(analyse(READER.read(replace(screen, widgets=()))))
    real = [widget.box for widget in screen.top if widget.editable]
    assert [one.column for one in found] == ["first_name", "email", "password"]
    assert [
        (one.box, box) for box, one in zip(real, found, strict=True) if not box.contains(one.box.centre)
    ] == []
