"""The phone around the page."""

import threading

import pytest

from aurora_tui.screen.actions import BACK, Key, Launch, LongPress, OpenLink, Restart, Rotate
from tests.virtual.browser.user import APP, eventually

TELL = "<p id=told>nothing</p><script>const tell = (text) => (told.textContent = text)</script>"


def test_the_old_page_stays_until_the_new_one_is_there(user):
    ready = threading.Event()
    user.open("<a href=/slow>Next</a>", slow=lambda: (ready.wait(30) and 200, {}, "<h1>Arrived</h1>"))
    user.tap('"Next"')
    eventually(lambda: "/slow" in user.server.asked)
    assert user.find('"Next"')
    assert user.device.screenshot().size == user.screen.size
    ready.set()
    user.sees('"Arrived"')


def test_a_link_loads_in_the_open_page_and_back_returns(user):
    user.open("<h1>First</h1>", deep="<h1>Deep</h1>")
    user.sees('"First"')
    user.device.perform(OpenLink(f"{user.server.origin}/deep", package=APP))
    user.sees('"Deep"')
    user.device.perform(BACK)
    assert user.sees('"First"')


def test_the_keyboard_shrinks_the_page_and_back_only_closes_it(user):
    user.open(
        f'{TELL}<form onsubmit="tell(low.value); return false"><input id=low style="margin-top:550px"></form>'
    )
    user.type("#low", "naïve 你好")
    screen = user.screen
    assert user.sees("#low").box.bottom <= screen.keyboard.top == user.sees("WebView").box.bottom
    user.tap("#low")
    user.device.perform(Key("enter"))
    user.device.perform(BACK)
    assert user.screen.keyboard is None
    assert user.find("#low focused")
    user.sees('#told "naïve 你好"')


def test_autofocus_brings_no_keyboard_but_a_script_that_follows_a_tap_does(user):
    user.open('<input autofocus><input id=other><button onclick="other.focus()">Edit</button>')
    user.sees("EditText focused")
    assert user.screen.keyboard is None
    user.tap('"Edit"')
    eventually(lambda: user.screen.keyboard)


def test_a_select_opens_androids_list(user):
    user.open(f'{TELL}<select onchange="tell(value)"><option>Red<option disabled>Grey<option>Blue</select>')
    user.tap('"Red"')
    assert user.sees('CheckedTextView "Red"').checked
    assert user.find('CheckedTextView "Grey" disabled')
    user.device.perform(BACK)
    user.sees('#told "nothing"')
    user.tap('"Red"')
    user.tap('CheckedTextView "Blue"')
    user.sees('#told "Blue"')


def test_several_options_can_be_chosen(user):
    user.open(
        f'{TELL}<select id=s multiple onchange="tell(selectedOptions.length)"><option>A<option>B</select>'
    )
    for selector in ("#s", 'CheckedTextView "A"', 'CheckedTextView "B"', '"OK"'):
        user.tap(selector)
    user.sees('#told "2"')


@pytest.mark.parametrize(
    ("kind", "value", "taps", "picked"),
    [
        ("date", "2024-02-10", ['"29"', '"OK"'], "2024-02-29"),
        ("month", "2024-02", ['desc="Next month"', '"1"', '"OK"'], "2024-03"),
        ("datetime-local", "2024-02-10T08:30", ['"11"', '"OK"', '"OK"'], "2024-02-11T08:30"),
    ],
)
def test_dates_are_picked_in_androids_dialogs(user, kind, value, taps, picked):
    user.open(f'{TELL}<input type={kind} value={value} onchange="tell(value)">')
    for selector in ("Spinner", *taps):
        user.tap(selector)
    user.sees(f'#told "{picked}"')


def test_a_time_is_typed_into_its_dialog(user):
    user.open(f'{TELL}<input type=time value=08:30 onchange="tell(value)">')
    user.tap("Spinner")
    user.type("#android:id/input_hour", "17")
    user.tap('"OK"')
    user.sees('#told "17:30"')


def test_alert_confirm_and_prompt_are_dialogs(user):
    user.open(
        f"""{TELL}<button onclick="alert('Hello'); tell(confirm('Sure?'))">Ask</button>
        <button onclick="tell(prompt('Name?', 'Ann'))">Name</button>"""
    )
    user.tap('"Ask"')
    user.sees('#android:id/message "Hello"')
    assert user.find(f'"The page at \\"{user.server.origin}\\" says:"')
    assert not user.find("WebView")
    user.tap('"OK"')
    user.sees('"Sure?"')
    user.device.perform(BACK)
    user.sees('#told "false"')
    user.tap('"Name"')
    user.type('EditText "Ann"', "Bea")
    user.tap('"OK"')
    user.sees('#told "Bea"')


def test_a_file_comes_from_the_photo_picker(user):
    user.open(f'{TELL}<input type=file onchange="tell(files[0].type + (files[0].size > 1000))">')
    user.tap("Button")
    user.tap('desc~"Photo taken"')
    user.sees('#told "image/jpegtrue"')


def test_a_long_press_is_no_tap(user):
    user.open(f"""{TELL}<button onclick="tell('tap')" oncontextmenu="tell('held')">Press</button>""")
    user.device.perform(LongPress(user.sees("Button").box.centre))
    user.sees('#told "held"')


def test_back_goes_through_the_history_and_then_leaves(user):
    user.open(
        "<a href=/second target=_blank>Next</a>",
        second="<button onclick=window.open('/third')>On</button>",
        third="End",
    )
    user.tap('"Next"')
    user.tap('"On"')
    user.sees('"End"')
    for before in ('"On"', '"Next"'):
        user.device.perform(BACK)
        user.sees(before)
    user.device.perform(BACK)
    assert "launcher" in user.screen.package
    user.device.perform(Launch(APP))
    user.sees('"Next"')


def test_rotation_resizes_the_page_and_keeps_it(user):
    user.open(f"{TELL}<input id=kept><script>onresize = () => tell(innerWidth > innerHeight)</script>")
    user.type("#kept", "text")
    user.device.perform(Rotate(1))
    user.sees('#told "true"')
    user.device.perform(Rotate(0))
    user.sees('#told "false"')
    assert user.find('#kept "text"')


def test_a_restart_keeps_stored_data_and_clearing_forgets_it(user):
    page = f"""{TELL}<script>tell([localStorage.a, sessionStorage.b, document.cookie].join())
        localStorage.a = "local"; sessionStorage.b = "session"; document.cookie = "c=1"</script>"""
    user.open(page)
    user.sees('#told ",,"')
    user.device.perform(Restart(APP))
    user.sees('#told "local,,c=1"')
    user.open(page)
    user.sees('#told ",,"')


def test_uncaught_errors_reach_logcat_and_the_app_lives_on(user):
    user.open(
        """<button onclick="console.error('handled'); null.x">Throw</button>
        <button onclick="Promise.reject(new RangeError('late'))">Reject</button>"""
    )
    user.tap('"Throw"')
    (error,) = user.failures()
    assert error.kind == "error"
    assert error.summary == "Uncaught TypeError: Cannot read properties of null (reading 'x')"
    assert f'I chromium: [INFO:CONSOLE(1)] "{error.summary}", source: ' in user.device.recent_log(APP)[-1]
    user.tap('"Reject"')
    assert [error.summary for error in user.failures()] == ["Uncaught (in promise) RangeError: late"]


def test_a_5xx_page_is_an_error_and_a_404_is_not(user):
    user.open(
        "<a href=/missing>Missing</a> <a href='/broken?token=abc'>Broken</a>",
        broken=lambda: (500, {}, "Oops"),
    )
    user.tap('"Missing"')
    user.sees('"Not found"')
    user.device.perform(BACK)
    user.tap('"Broken"')
    user.sees('"Oops"')
    assert [(error.kind, error.summary) for error in user.failures()] == [("error", "HTTP 500 GET /broken")]


def test_a_page_that_freezes_is_reported_and_the_app_starts_again(user, monkeypatch):
    user.open("<button onclick='for (;;);'>Freeze</button>")
    user.tap('"Freeze"')
    with monkeypatch.context() as patch:
        patch.setattr("aurora_tui.virtual.browser.tab.FROZEN_SECONDS", 1)
        eventually(lambda: user.screen.package != APP)
    assert [failure.kind for failure in user.failures()] == ["anr"]
    user.device.perform(Restart(APP))
    user.sees('"Freeze"')


def test_endless_alerts_end_with_their_app(user):
    user.open("<script>for (;;) alert('Again')</script>")
    user.tap('"OK"')
    user.sees('"Again"')
    user.device.perform(Restart(APP))
    user.sees('"Again"')
    assert user.served.notices() == []


def test_a_scripts_request_for_which_the_server_wants_a_password_fails_and_blocks_nothing(user):
    user.open(
        f"{TELL}<input id=name><script>fetch('/private').then((reply) => tell(reply.status))</script>",
        private=lambda: (401, {"WWW-Authenticate": 'Basic realm="staff"'}, "No"),
    )
    user.sees('#told "401"')
    user.type("#name", "Ada")
    user.sees('#name "Ada"')


def test_a_field_that_glides_out_from_under_the_keyboard_gets_its_text(user):
    user.open('<html style="scroll-behavior:smooth"><input id=top><p style="height:500px"></p><input id=low>')
    user.type("#low", "Ada")
    user.sees('#low "Ada"')
