from dataclasses import replace

from aurora_tui.analysis import shapes
from aurora_tui.analysis.screen import analyse
from aurora_tui.virtual.kit import ui
from tests.navigate.stage import staged


def drawn(*parts, focus=False):
    class Sample(ui.Page):
        def on_create(self):
            self.system.focus(self.form["a"] if focus else None)

        def view(self):
            return ui.scaffold(*parts, ui.text_field(self.form["a"], "Note") if focus else None)

    return staged(Sample, pictures=True).look()


def icon(name):
    return ui.icon_button(name, "", lambda: None, id=name)


def named(screen, candidates):
    return [
        w.name for candidate in candidates for w in screen.top if w.clickable and w.box.contains(candidate.at)
    ]


def picture_of(screen):
    return analyse(replace(screen, widgets=()))


def test_a_cross_is_told_from_other_icons():
    screen = drawn(ui.Row([icon(name) for name in ("add", "search", "close", "check", "settings")], gap=20))
    assert named(screen, shapes.crosses(picture_of(screen))) == ["close"]


def test_a_column_of_crosses_deletes_rows():
    assert shapes.crosses(picture_of(drawn(*(icon("close") for _ in range(4))))) == []


def test_the_keyboards_backspace_is_no_cross():
    screen = drawn(ui.top_bar("Notes"), focus=True)
    assert screen.keyboard
    assert shapes.crosses(analyse(screen)) == []


def test_a_pager_is_known_by_its_dots_and_left_by_the_arrow_beside_them():
    footer = ui.Row([ui.View(width=48), ui.dots(5, 0, others="muted"), icon("arrow_forward")], padding=8)
    screen = drawn(ui.spacer(), footer)
    assert picture_of(screen).has_pager
    assert named(screen, shapes.forward_buttons(picture_of(screen))) == ["arrow_forward"]
    assert not picture_of(drawn(ui.top_bar("Plain"))).has_pager
