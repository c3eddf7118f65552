"""Small apps, each with one kind of blocker."""

from datetime import date

import pytest

from aurora_tui.events import FieldUnmatched
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.screen.actions import BACK, as_record
from aurora_tui.virtual.kit import ui
from aurora_tui.workspace.values.columns import DEFAULT_VALUES
from tests.navigate.stage import Passed, staged


def column(*parts):
    return ui.scaffold(ui.top_bar("Sample"), ui.body(parts))


def log_in_page(offered, answer):
    """`answer` is how the page refuses a password."""

    class LogIn(ui.Page):
        def view(self):
            return column(
                ui.Text("Please enter your details"),
                ui.text_field(self.form["user"], "Username"),
                ui.text_field(self.form["secret"], "Password", "password", on_submit=self.check),
                ui.button("Forgot password?", lambda: offered.append("forgot"), "text"),
                ui.button("Log in", self.check, width=ui.FILL),
                ui.button("Continue with Facebook", lambda: offered.append("facebook"), width=ui.FILL),
            )

        def check(self):
            if password := self.form["secret"].text:
                offered.append(password)
                self.system.after(2, lambda: self.replace(Passed()) if password == "right" else answer(self))

        def on_back(self):
            pass

    return LogIn


REFUSALS = {
    "under the field": lambda page: setattr(page.form["secret"], "error", "Incorrect password"),
    "as invalid": lambda page: setattr(page.form["secret"], "error", "Error: invalid username or password"),
    "in a dialog": lambda page: page.system.show(
        ui.Alert("Log-in failed", "Check your details.", {"OK": None})
    ),
    "in a toast": lambda page: page.system.toast("Nope"),
}


def test_a_slow_log_in_is_waited_for():
    offered = []
    stage = staged(log_in_page(offered, None), password="right")
    assert stage.run("login")
    assert (stage.page, offered) == ("Passed", ["right"])


@pytest.mark.parametrize("refusal", REFUSALS)
def test_a_rejected_password_is_not_tried_again_by_any_heuristic(refusal):
    offered = []
    stage = staged(log_in_page(offered, REFUSALS[refusal]), password="wrong")
    for motif in ("login", "popup", "login", "form", "onboarding", "list", "travel"):
        stage.run(motif)
    assert offered.count("wrong") == 1
    assert not {"forgot", "facebook"} & set(offered)
    assert "the app rejected the password, which will not be tried again" in stage.skipped


def test_a_corrected_password_is_tried():
    offered = []
    stage = staged(log_in_page(offered, REFUSALS["under the field"]), password="wrong")
    assert not stage.run("login")
    stage.values.adopt(type(stage.values)({**DEFAULT_VALUES, "password": "right"}))
    assert stage.run("login")
    assert offered == ["wrong", "right"]


def two_forms(pressed, gap):
    """A search box, a log-in and, `gap` further down, a sign-up. `pressed` gets each button's name."""

    class Account(ui.Page):
        def view(self):
            return column(
                ui.text_field(self.form["query"], "Search"),
                ui.text_field(self.form["email"], "Email"),
                ui.text_field(self.form["secret"], "Password", "password"),
                ui.button("Log in", self.log_in, width=ui.FILL),
                ui.View(height=gap),
                ui.text_field(self.form["new_email"], "Email"),
                ui.text_field(self.form["new_secret"], "Password", "password"),
                ui.checkbox(self.form["terms"], "I accept the terms"),
                ui.button("Register", self.register, width=ui.FILL),
            )

        def log_in(self):
            self.note("log in")
            if self.form["secret"].text == "right":
                self.replace(Passed())
            else:
                self.form["secret"].error = "Incorrect password"

        def register(self):
            self.note("register")
            self.replace(Passed())

        def note(self, name):
            pressed.append((name, {key for key, each in self.form.items() if each.text or each.checked}))

        def on_back(self):
            pass

    return Account


@pytest.mark.parametrize("motif", ["login", "form"])
def test_of_two_forms_only_the_log_in_is_filled_and_submitted(motif):
    pressed = []
    assert staged(two_forms(pressed, 0), password="right").run(motif)
    assert pressed == [("log in", {"email", "secret"})]


@pytest.mark.parametrize("gap", [0, 600], ids=["in sight", "below the fold"])
def test_after_a_rejection_the_sign_up_on_the_same_page_is_used(gap):
    pressed = []
    assert staged(two_forms(pressed, gap), password="wrong").run("login")
    assert pressed == [
        ("log in", {"email", "secret"}),
        ("register", {"email", "new_email", "new_secret", "terms"}),
    ]


def test_a_step_that_types_a_column_finds_its_field_in_any_form(tmp_path):
    path, pressed = tmp_path / "heuristics.toml", []
    path.write_text('motifs.query.attempts = [{ do = ["type search", "tap log_in"] }]', encoding="utf-8")
    staged(two_forms(pressed, 0), source=HeuristicsSource(path)).run("query")
    assert pressed == [("log in", {"query"})]


def test_no_reason_gives_a_password_away():
    stage = staged(log_in_page([], REFUSALS["in a toast"]), password="s3cret-value")
    stage.run("login")
    assert "s3cret-value" in stage.typed
    assert "s3cret" not in repr((stage.reasons, stage.events))


@pytest.mark.parametrize(("pin", "page"), [("1357", "Passed"), ("1111", "Lock")])
def test_a_pin_is_keyed_in_once(pin, page):
    digits = []

    class Lock(ui.Page):
        def view(self):
            return column(ui.Text("Enter PIN"), ui.keypad(self.press, lambda: None, "Backspace"))

        def press(self, digit):
            digits.append(digit)
            if "".join(digits) == "1357":
                self.replace(Passed())

        def on_back(self):
            pass

    stage = staged(Lock, pin=pin)
    for _ in range(2):
        if stage.page == "Lock":
            stage.run("login")
    assert (stage.page, "".join(digits)) == (page, pin)
    assert [as_record(action)["action"] for action in stage.actions[:4]] == ["code"] * 4


def form_page(saved, parts, check=lambda form: None):
    class Form(ui.Page):
        def view(self):
            return column(*parts(self.form), ui.button("Save", self.save, width=ui.FILL))

        def save(self):
            check(self.form)
            if self.form.valid:
                saved.update({name: one.text or one.checked for name, one in self.form.items()})
                self.replace(Passed())

    return Form


def test_a_long_form_is_filled_past_the_keyboard_and_the_fold():
    labels = {
        "first_name": "Given name",
        "last_name": "Surname",
        "email": "E-mail",
        "phone": "Mobile",
        "street": "Address",
        "city": "Town",
        "state": "Province",
        "zip": "Postcode",
        "age": "How old are you?",
        "username": "Nickname",
    }

    def parts(form):
        return [
            *(ui.text_field(form[f"f{place}"], label) for place, label in enumerate(labels.values())),
            ui.spinner(form["where"], "Country", ["Peru", "United States", "Chad"]),
            ui.date_field(form["when"], "Date of birth", date(1990, 1, 1)),
            ui.checkbox(form["offers"], "Email me offers"),
            ui.checkbox(form["box"], "I accept the terms"),
        ]

    saved = {}
    assert staged(form_page(saved, parts)).run("form")
    assert saved == {f"f{place}": DEFAULT_VALUES[name] for place, name in enumerate(labels)} | {
        "where": "United States",
        "when": "01/15/1990",
        "offers": False,
        "box": True,
    }


@pytest.mark.parametrize(
    ("label", "pattern", "complaint", "mended"),
    [
        ("Birthday", r"\d\d\.\d\d\.\d{4}", "Invalid date, use DD.MM.YYYY", "15.01.1990"),
        ("Email", r".+\+.+", "This address is already in use", "tester+1@example.com"),
        ("Phone", r"\+\d+", "Invalid number", "+12025550143"),
        ("Locker", r"\d{6}", "Must be 6 digits", "222222"),
        ("Locker", r"\d{4}", "Muss 4-stellig sein", "2222"),
        ("Birthday", r"\d\d \d\d \d\d", "Invalid, use DD MM YY", "15 01 90"),
    ],
)
def test_a_second_try_mends_what_the_app_objects_to(label, pattern, complaint, mended):
    saved = {}
    page = form_page(
        saved,
        lambda form: [ui.text_field(form["a"], "City"), ui.text_field(form["b"], label)],
        lambda form: form.require("b", pattern, complaint),
    )
    stage = staged(page)
    assert stage.run("form")
    assert saved["b"] == mended
    assert stage.typed.count("Springfield") == 1


def test_a_date_without_a_column_lies_in_the_future():
    saved = {}
    assert staged(form_page(saved, lambda form: [ui.text_field(form["a"], "Due (YYYY-MM-DD)")])).run("form")
    assert date.fromisoformat(saved["a"]) > date.today()


def test_the_testers_phone_number_is_given_no_country_code():
    page = form_page(
        {},
        lambda form: [ui.text_field(form["a"], "Phone")],
        lambda form: form.require("a", r"\+\d+", "Invalid number"),
    )
    stage = staged(page, phone="0612345678")
    stage.run("form")
    assert set(stage.typed) == {"0612345678"}


def test_a_field_without_a_column_is_reported_once_and_a_new_column_fills_it():
    saved = {}
    page = form_page(saved, lambda form: [ui.text_field(form["a"], "Loyalty card")])
    stage = staged(page)
    stage.run("form")
    assert [event for event in stage.events if isinstance(event, FieldUnmatched)] == [
        FieldUnmatched("Loyalty card")
    ]
    staged(page, loyalty_card="0042").run("form")
    assert saved == {"a": "0042"}


def test_a_dialog_that_the_keyboard_moves_is_still_the_same_dialog():
    class Rename(ui.Page):
        def on_create(self):
            body = lambda: ui.text_field(self.form["a"], "Title")  # noqa: E731
            self.system.show(
                ui.Alert("Rename", body, {"Cancel": None, "Save": lambda: self.replace(Passed())})
            )

        def view(self):
            return column(ui.Text("Files"))

    stage = staged(Rename)
    assert stage.run("popup")
    assert stage.reasons[-1] == '"Save" means submit'


def test_a_search_falls_back_on_a_word_that_the_app_shows():
    class Search(ui.Page):
        def view(self):
            query = self.form["q"].text
            found = [name for name in ("Walnut bread", "Walnut cake") if query in name.lower()]
            rows = [ui.list_item(name, "", lambda: self.replace(Passed())) for name in found]
            return column(ui.text_field(self.form["q"], "Search", on_submit=lambda: None), *rows)

    stage = staged(Search)
    assert stage.run("search")
    assert (stage.page, stage.typed) == ("Passed", ["blue", "walnut"])


def test_on_a_personal_phone_a_message_is_written_but_not_sent():
    class Chat(ui.Page):
        def view(self):
            return column(ui.text_field(self.form["a"], "Message"), ui.button("Send", self.send))

        def send(self):
            self.replace(Passed())

        def on_back(self):
            pass

    assert staged(Chat).run("message")
    stage = staged(Chat, personal=True)
    assert not stage.run("message")
    assert any('"Send" means send' in why for why in stage.skipped)


def test_a_testers_steps_run_in_order_and_say_why_one_found_nothing(tmp_path):
    touched = []

    class Board(ui.Page):
        def view(self):
            tile = ui.Text("Tile", padding=30, on_long_press=lambda: touched.append("held"))
            rest = ui.View(width=ui.FILL, height=ui.FILL, on_tap=lambda: touched.append("place"))
            return ui.scaffold(
                ui.top_bar("Board"), tile, ui.button("", lambda: touched.append("id"), id="go"), rest
            )

    path = tmp_path / "heuristics.toml"
    path.write_text(
        """motifs.board.attempts = [{ do = ['hold "tile"', 'tap "Absent"', "tap #go", "tap @50/82"] }]""",
        encoding="utf-8",
    )
    stage = staged(Board, source=HeuristicsSource(path))
    stage.run("board")
    assert touched == ["held", "id", "place"]
    assert stage.skipped == ['tap "Absent": found nothing to act on']


def test_a_motif_without_a_heuristic_does_nothing_and_says_so():
    stage = staged(log_in_page([], None))
    assert not stage.run("game")
    assert (stage.actions, stage.skipped) == ([], ["heuristics.toml has no heuristic for game"])


def test_a_question_that_leads_out_of_the_app_is_not_answered_with_yes():
    class Nag(ui.Page):
        def on_create(self):
            self.system.show(ui.Alert("Exit the app?", "", {"Yes": self.system.finish}))

        def view(self):
            return column(ui.Text("Home"))

    stage = staged(Nag)
    assert stage.run("popup")
    assert (stage.page, stage.actions) == ("Nag", [BACK])
