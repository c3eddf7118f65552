import pytest

from aurora_tui.runs.fresh_start import FreshStart
from aurora_tui.runs.logins import MAX_REFUSALS
from aurora_tui.screen.actions import BACK
from aurora_tui.virtual.kit import ui
from tests.runs.rig import execute, tap

SETTINGS = """
[apps."org.test.gate"]
login = ['type form password into editable', 'tap "Enter"']
"""


def gate(cover, *, lets_in):
    class Gate(ui.Page):
        state = "asking"

        def view(self):
            if self.state == "asking":
                field = ui.text_field(self.form["password"], "Password", kind="password")
                return ui.scaffold(field, ui.button("Enter", self.enter))
            return ui.scaffold(ui.progress() if self.state == "busy" else ui.Text("Welcome"))

        def enter(self):
            if cover == "dialog":
                self.system.show(ui.Alert("News", "From the server.", {"OK": self.answer}))
            else:
                self.state = "busy"
                self.system.after(30, self.answer)

        def answer(self):
            self.state = "inside" if lets_in else "asking"

    return ui.App("gate", "org.test.gate", [Gate])


@pytest.mark.parametrize("lets_in", [True, False])
@pytest.mark.parametrize("cover", ["dialog", "spinner"])
def test_the_answer_to_a_log_in_is_what_shows_after_a_dialog_or_a_spinner(workspace, cover, lets_in):
    workspace.create()
    (workspace.root / "aurora.toml").write_text(SETTINGS)
    allowed = []

    def work(context):
        fresh_start, driver = FreshStart(context), context.driver("run")
        for _ in range(MAX_REFUSALS):
            fresh_start(driver)
            if cover == "dialog":
                tap(driver, "OK")
            driver.wait(30)
            driver.do(BACK, "go on")
        allowed.append(fresh_start.allowed)

    execute(work, workspace, gate(cover, lets_in=lets_in))
    assert allowed == [lets_in]
