"""Widgets and activity names that are typical of each motif, where there is a hierarchy."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from aurora_tui.recognize.light.weights import Floats
from aurora_tui.screen import Screen

DIALOG_AREA = 0.8
PAGE_AREA = 0.5
FORM_FIELDS = 3
SETTINGS_SWITCHES = 2

ACTIVITIES = {
    "ad": r"adactivity|interstitial|audiencenetwork|premium|purchase|upgrade|subscri|paywall",
    "calendar": r"calendar|alarm|weather|clock",
    "form": r"signup|regist|edit|create|checkout",
    "login": r"log[io]n|signin|auth|password",
    "map": r"map",
    "message": r"chat|compose|conversation|comment",
    "onboarding": r"onboard|intro|tutorial|welcome|walkthrough|tour|guide|wizard",
    "player": r"player|nowplaying",
    "popup": r"dialog|permission|chooser|resolver",
    "product": r"detail|product",
    "search": r"search|filter",
    "settings": r"setting|pref",
    "terms": r"terms|eula|privacy|licen[cs]e|legal",
    "viewer": r"viewer|reader|article|camera|preview",
    "web": r"browser|web|customtab",
}
# Matched against `kind#id` of each widget, in lower case.
WIDGETS = {
    "calendar": r"datepicker|timepicker|calendarview",
    "catalog": r"^gridview",
    "home": r"navigation(menu)?view#|nav_?header|drawer_?(list|header|item)",
    "map": r"mapview|#map$",
    "onboarding": r"indicator|showcase|#.*skip",
    "player": r"seekbar|videoview|play_?pause",
    "popup": r"#(alerttitle|button[123]|parentpanel|.*bottom_sheet)$|menudropdown|listmenuitem",
    "search": r"search_src_text|searchautocomplete|edittext#.*(search|query)",
    "settings": r"#(summary|widget_frame)$",
    "web": r"url_?(bar|view)|#url$",
}


def structure_logits(screen: Screen, motifs: Sequence[str]) -> Floats:
    """A logit for each motif, which grows with the number of its signs in the hierarchy."""
    signs = Counter(_signs(screen))
    return np.log1p([signs[motif] for motif in motifs], dtype=np.float32)


def _signs(screen: Screen) -> Iterator[str]:
    """The motif of each sign that the screen shows."""
    activity = screen.activity.rpartition(".")[2].casefold()
    yield from (motif for motif, names in ACTIVITIES.items() if re.search(names, activity))
    widgets = [widget for widget in screen.top if widget.box.area]
    parts = "\n".join({f"{widget.kind}#{widget.name}".casefold() for widget in widgets})
    yield from (motif for motif, names in WIDGETS.items() if re.search(names, parts, re.MULTILINE))
    fields = [widget for widget in widgets if widget.editable]
    if widgets and widgets[0].box.area < DIALOG_AREA * screen.box.area:
        yield "popup"
    if len(fields) >= FORM_FIELDS:
        yield "form"
    elif any(field.password for field in fields):
        yield "login"
    if sum(w.checkable or "Switch" in w.kind for w in widgets) >= SETTINGS_SWITCHES:
        yield "settings"
    if any("WebView" in w.kind and w.box.area > PAGE_AREA * screen.box.area for w in widgets):
        yield "web"
