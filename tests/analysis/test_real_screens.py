"""Each special rule of the analysis, on the real screens of several apps that it helps."""

from dataclasses import replace

import pytest

from aurora_tui.analysis import lists, structure
from aurora_tui.analysis.panels import PanelFinder
from aurora_tui.analysis.screen import ScreenAnalysis
from aurora_tui.analysis.structure import Structure
from aurora_tui.screen import roles, windows
from tests.analysis.real import count_apps, real_screen


def panel_has(analysis, label):
    layers = analysis.layers
    covers_words = any(widget.label and layers.is_covered(widget) for widget in layers.shown)
    return covers_words and any(widget.label.casefold() == label.casefold() for widget in layers.front)


def page_has_pop_up(analysis, label):
    return bool(analysis.structure.fields) and label in analysis.texts and not analysis.is_overlay


def has_row(analysis, name):
    return any(row.name.startswith(name) for row in analysis.structure.rows)


def has_no_row(analysis, name):
    return any(text.startswith(name) for text in analysis.texts) and not has_row(analysis, name)


def tick_is_no_control(analysis, name):
    found = analysis.structure
    row = next(control for control in found.controls if found.label(control).startswith(name))
    ticks = [part for part in analysis.screen.descendants(row) if part.checkable]
    return bool(ticks) and all(found.control_of(tick) == row for tick in ticks)


def dock_is_no_row(analysis, name):
    found = analysis.structure
    bars = [row for row in found.all_rows if row.widget == found.dock and row not in found.rows]
    return any(found.label(bar.widget).startswith(name) for bar in bars)


def has_fab(analysis, name):
    fab = analysis.structure.fab
    return fab is not None and fab.name == name


def has_tab(analysis, name):
    return name in map(analysis.structure.label, analysis.structure.tabs)


def nothing(*_):
    return None


RULES = {
    "drawer": (
        (PanelFinder, "drawer", None),
        panel_has,
        {"12c46212d6": "Settings", "21008384b4": "Watchlist", "384373e4eb": "ZIP code"},
    ),
    "web dialog": (
        (PanelFinder, "_web_dialog", nothing),
        panel_has,
        {"25e8651731": "Sign in and sign up", "7b708b1532": "To where?", "838503f859": "Filter By"},
    ),
    "lit panel": (
        (PanelFinder, "lit", lambda _: []),
        panel_has,
        {"24ecd69b61": "Past year", "d1aab5bbbe": "New Goal", "f0bb9aa911": "Confirm"},
    ),
    "pop-up": (
        (windows, "_is_pop_up", nothing),
        page_has_pop_up,
        {"164837e8af": "toyland", "1e04ff01fe": "toyland"},
    ),
    "repeated cards": (
        (lists, "repeated_cards", lambda *_: {}),
        has_row,
        {"06f167e40c": "House Sitting", "40ed9963a9": "白夜行", "838503f859": "Health Feature"},
    ),
    "bare rows": (
        (structure, "find_bare_rows", lambda *_: ()),
        has_row,
        {"2ab3c4951d": "Children", "b5322ddb1e": "Most Visited", "ec11b7ffa1": "Trending"},
    ),
    "cut rows": (
        (lists, "_is_short", lambda *_: False),
        has_no_row,
        {"0414fda713": "Ends at", "372e487401": "Allowed", "720de161cf": "When opening a new tab"},
    ),
    "tick of a row": (
        (roles, "_shows_state_of_row", nothing),
        tick_is_no_control,
        {"2143420470": "English", "3acb5f0666": "mph", "094f4b0320": "Show account size"},
    ),
    "switch of a row": (
        (Structure, "_is_switch_of_row", nothing),
        tick_is_no_control,
        {"957d8595e0": "Storage", "97d436eec0": "Notifications", "aed255adcc": "Key lock"},
    ),
    "dock": (
        (Structure, "dock", None),
        dock_is_no_row,
        {"0f6c3c6047": "support.mozilla.org", "24d2992b24": "Mini Player", "5a68982e22": "My Waze"},
    ),
    "fab": (
        (Structure, "_floats_in_corner", nothing),
        has_fab,
        {"0265522e03": "fab_add", "144f24c800": "fab", "1bc2712901": "addAchieBtn"},
    ),
    "tabs": (
        (Structure, "_line_of", nothing),
        has_tab,
        {"006efe39e5": "For You", "06f167e40c": "Your pets", "0728fc1593": "Add Topics"},
    ),
}
"""For each rule: a patch that turns it off, what it makes true, and the screens with a label on each."""


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_helps_on_real_screens_of_several_apps(rule, shared, monkeypatch):
    patch, holds, labels = RULES[rule]
    assert count_apps(shared, labels) == len(labels) > 1

    def helped():
        analyses = {name: ScreenAnalysis(replace(real_screen(shared, name))) for name in labels}
        return [name for name, label in labels.items() if holds(analyses[name], label)]

    assert helped() == list(labels)
    monkeypatch.setattr(*patch)
    assert helped() == []
