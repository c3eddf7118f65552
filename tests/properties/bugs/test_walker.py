from functools import partial

from aurora_tui.navigate.values.form_values import FormValues
from aurora_tui.properties.bugs.step import Step
from aurora_tui.properties.bugs.trail import Trail
from aurora_tui.properties.bugs.walker import Walker
from aurora_tui.screen import Point
from aurora_tui.screen.actions import BACK, CodeTap, Tap
from aurora_tui.virtual.kit import ui
from tests.pages import button, named
from tests.properties.rig import hands_on
from tests.virtual.apps.user import User


def test_a_pin_on_a_keypad_is_kept_by_column_and_tapped_from_the_values_of_the_day():
    pressed = []

    class Lock(ui.Page):
        def view(self):
            return ui.scaffold(ui.top_bar("Locked"), ui.keypad(pressed.append, lambda: None, "Backspace"))

    with hands_on(User(ui.App("lock", "org.test.lock", [Lock]))) as hands:
        hands.read = lambda: hands.screen
        taps = [CodeTap(Point(123, 456), "pin", place) for place in range(4)]
        steps = [Step.of(tap, "navigator", hands.screen, FormValues({"pin": "2468"})) for tap in taps]
        assert Walker(hands, FormValues({"pin": "1357"})).follow(steps) == []
    assert "".join(pressed) == "1357"
    assert (steps[1].action, steps[1].mark) == ({"action": "code", "column": "pin", "place": 1}, None)
    assert steps[1].words == "Tap digit 2 of the pin"


def test_a_road_that_misleads_is_forgotten_and_back_leads_out():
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
    with hands_on(User(ui.App("maze", "org.test.maze", [home, settings, offer]))) as hands:
        trail, start = Trail(hands.app, FormValues()), hands.screen.layout
        for name in ("offer", "close", "settings", "plan"):
            tap = Tap(next(widget for widget in hands.screen.top if widget.name == name).box.centre)
            trail.add(tap, "explorer", hands.screen)
            hands.do(tap, name)
            hands.wait(1)
        offered, walker = hands.screen.layout, Walker(hands, FormValues(), trail.roadmap)
        trail.roadmap.learn(trail.steps[-1], hands.screen)
        assert walker.reach(lambda screen: screen.layout == start)
    assert hands.whys[4:] == ['tap "close"', "go back to a known page"]
    assert trail.roadmap.distance(offered, start) is None


def after_a_tab_was_tapped():
    tab = button("Account")
    feed, saved, account = (named(title, tab) for title in ("Feed", "Saved", "Account"))
    trail = Trail(feed.package, FormValues())
    trail.add(BACK, "explorer", account)
    trail.add(Tap(saved.top[-1].box.centre), "explorer", saved)
    trail.add(BACK, "explorer", account)
    return trail, tab, feed, account


def test_a_tab_is_a_way_from_any_page_that_has_it():
    trail, _, feed, account = after_a_tab_was_tapped()
    way = trail.roadmap.way(feed, {account.layout}, limit=1)
    assert way.first.words == 'Tap "Account"'
    assert trail.roadmap.way(named("Feed"), {account.layout}, limit=1) is None


def test_a_tab_that_leads_nowhere_from_a_page_is_not_tried_there_again():
    trail, tab, feed, account = after_a_tab_was_tapped()
    trail.roadmap.forget(trail.roadmap.way(feed, {account.layout}, limit=1))
    assert trail.roadmap.way(feed, {account.layout}, limit=1) is None
    assert trail.roadmap.way(named("Help", tab), {account.layout}, limit=1)
