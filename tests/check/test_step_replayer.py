from functools import partial

from aurora_tui.check.step import BugStep
from aurora_tui.check.step_replayer import StepReplayer
from aurora_tui.check.trail import Trail
from aurora_tui.screen import Point
from aurora_tui.screen.actions import BACK, CodeTap, Tap
from aurora_tui.virtual.kit import ui
from aurora_tui.workspace.values.form_values import FormValues
from tests.pages import button, named
from tests.properties.rig import driver_on
from tests.virtual.apps.user import User


def test_a_pin_on_a_keypad_is_kept_by_column_and_tapped_from_the_values_of_the_day():
    pressed = []

    class Lock(ui.Page):
        def view(self):
            return ui.scaffold(ui.top_bar("Locked"), ui.keypad(pressed.append, lambda: None, "Backspace"))

    with driver_on(User(ui.App("lock", "org.test.lock", [Lock]))) as driver:
        driver.read = lambda: driver.screen
        taps = [CodeTap(Point(123, 456), "pin", place) for place in range(4)]
        steps = [BugStep.of(tap, "navigator", driver.screen, FormValues({"pin": "2468"})) for tap in taps]
        assert StepReplayer(driver, FormValues({"pin": "1357"})).follow(steps) == []
    assert "".join(pressed) == "1357"
    assert (steps[1].action, steps[1].mark) == ({"action": "code", "column": "pin", "place": 1}, None)
    assert steps[1].words == "Tap digit 2 of the pin"


def test_an_edge_that_misleads_is_forgotten_and_back_leads_out():
    def page(name, **buttons):
        def view(self):
            controls = [ui.button(label, partial(go, self), id=label) for label, go in buttons.items()]
            return ui.scaffold(ui.top_bar(name), ui.Column(controls))

        return type(name, (ui.Page,), {"view": view})

    offer = page("Offer", close=lambda self: self.system.finish())
    settings = page("Settings", plan=lambda self: self.system.open(offer()))
    home = page(
        "Home",
        offer=lambda self: self.system.open(offer()),
        settings=lambda self: self.system.open(settings()),
    )
    with driver_on(User(ui.App("maze", "org.test.maze", [home, settings, offer]))) as driver:
        trail, start = Trail(driver.app, FormValues()), driver.screen.layout
        for name in ("offer", "close", "settings", "plan"):
            tap = Tap(next(widget for widget in driver.screen.top if widget.name == name).box.centre)
            trail.acted(tap, "explorer", driver.screen)
            driver.do(tap, name)
            driver.wait(1)
        offered, step_replayer = driver.screen.layout, StepReplayer(driver, FormValues(), trail.graph)
        trail.graph.learn(trail.steps[-1], driver.screen)
        assert step_replayer.reach(lambda screen: screen.layout == start)
    assert driver.reasons[4:] == ['tap "close"', "go back to a known page"]
    assert trail.graph.distance(offered, start) is None


def after_a_tab_was_tapped():
    tab = button("Account")
    feed, saved, account = (named(title, tab) for title in ("Feed", "Saved", "Account"))
    trail = Trail(feed.package, FormValues())
    trail.acted(BACK, "explorer", account)
    trail.acted(Tap(saved.top[-1].box.centre), "explorer", saved)
    trail.acted(BACK, "explorer", account)
    return trail, tab, feed, account


def test_a_tab_is_a_route_from_any_page_that_has_it():
    trail, _, feed, account = after_a_tab_was_tapped()
    route = trail.graph.route(feed, {account.layout}, limit=1)
    assert route.first.words == 'Tap "Account"'
    assert trail.graph.route(named("Feed"), {account.layout}, limit=1) is None


def test_a_tab_that_leads_nowhere_from_a_page_is_not_tried_there_again():
    trail, tab, feed, account = after_a_tab_was_tapped()
    trail.graph.forget(trail.graph.route(feed, {account.layout}, limit=1))
    assert trail.graph.route(feed, {account.layout}, limit=1) is None
    assert trail.graph.route(named("Help", tab), {account.layout}, limit=1)
