from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.errors import InputError
from aurora_tui.screen.readers.uiautomator import read_uiautomator

ESPRESSO = """<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
<com.android.internal.policy.DecorView class="com.android.internal.policy.DecorView" bounds="[0,0][400,800]">
 <a.TextInputEditText class="a.TextInputEditText" package="org.diary" resource-id="app:id/email"
   text="Email" hint="true" visible="true" bounds="[0,100][400,140]"/>
 <a.MaterialButton class="a.MaterialButton" text="Next" hint="false" bounds="[0,200][400,240]"/>
 <a.AppCompatTextView class="a.AppCompatTextView" text="Wrong" visible="false" bounds="[0,0][0,0]"/>
</com.android.internal.policy.DecorView>"""


def test_espressos_views_are_read_as_accessibility_reports_them():
    root, field, button = read_uiautomator(ESPRESSO, "a.xml").widgets
    assert [widget.kind for widget in (root, field, button)] == ["FrameLayout", "EditText", "Button"]
    assert (field.resource_id, field.hint, field.has_own_text) == ("org.diary:id/email", "Email", False)
    assert (button.text, button.hint, button.parent) == ("Next", "", 0)


def test_what_is_not_displayed_is_left_out_but_not_what_it_holds():
    source = """<hierarchy class="hierarchy" rotation="0" width="400" height="760">
    <android.widget.FrameLayout displayed="true" bounds="[0,0][400,760]">
     <android.view.View displayed="false" text="Hidden" bounds="[0,0][9,9]">
      <android.widget.Button displayed="true" text="Shown" bounds="[0,0][9,9]"/>
    </android.view.View></android.widget.FrameLayout></hierarchy>"""
    hierarchy = read_uiautomator(source, "a.xml")
    assert [(widget.text, widget.parent) for widget in hierarchy.widgets] == [("", None), ("Shown", 0)]
    assert hierarchy.usable == (400, 760)


def test_an_iphones_source_is_refused():
    with pytest.raises(InputError, match=r"the root is <AppiumAUT>, not .* an Android view"):
        read_uiautomator('<AppiumAUT><XCUIElementTypeApplication x="0"/></AppiumAUT>', "a.xml")


@given(st.integers(0, len(ESPRESSO)), st.integers(0, 5), st.text(max_size=5))
def test_a_damaged_source_is_read_or_refused(at, cut, noise):
    with suppress(InputError):
        assert len(read_uiautomator(ESPRESSO[:at] + noise + ESPRESSO[at + cut :], "a.xml").widgets) <= 4
