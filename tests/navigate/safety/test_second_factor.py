import pytest

from aurora_tui.navigate.safety import Guard
from aurora_tui.screen.actions import Tap, Type
from aurora_tui.virtual.kit import ui
from tests.fake_driver import shipped_heuristics
from tests.navigate.stage import Stage


@pytest.mark.parametrize(
    ("title", "button", "is_refused"),
    [("Sign in", "Log in", False), ("Settings", "Authenticator", True)],
)
def test_a_code_is_given_to_log_in_and_not_to_set_a_second_factor_up(encoder, title, button, is_refused):
    class First(ui.Page):
        def view(self):
            return ui.scaffold(
                ui.top_bar(title), ui.button(button, lambda: self.system.open(Code()), id="on")
            )

    class Code(ui.Page):
        def view(self):
            parts = [ui.text_field(self.form["code"], "Code"), ui.button("Confirm", lambda: None, id="ok")]
            return ui.scaffold(ui.top_bar("Open your authenticator app"), ui.body(parts))

    def at(name):
        return next(widget for widget in stage.look().top if widget.name == name).box.centre

    stage = Stage(ui.App("sample", "org.sample.app", [First, Code]))
    guard = Guard(shipped_heuristics(), encoder=lambda: encoder)
    guard.sent(stage.look(), Tap(at("on")))
    stage.driver.do(Tap(at("on")), "go on")
    code = Type(at("code"), "481516", "otp", secret=True)
    assert guard.forbids(stage.look(), Type(at("code"), "made up"))
    assert bool(guard.forbids(stage.look(), code)) == is_refused
    guard.sent(stage.look(), code)
    assert bool(guard.forbids(stage.look(), Tap(at("ok")))) == is_refused
