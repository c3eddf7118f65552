"""An exported flow fails at its last command on the build with the bug, and passes on a fixed one."""

import re
from dataclasses import replace
from itertools import repeat

import pytest
import yaml

from aurora_tui.analysis.locator import WidgetLocator
from aurora_tui.check.bug import Bug
from aurora_tui.check.maestro.flow import flow_of
from aurora_tui.check.step import BugStep
from aurora_tui.check.verdict import in_words
from aurora_tui.properties.language.loading import load_property
from aurora_tui.properties.language.parsing import parse_step
from aurora_tui.properties.language.python import rule
from aurora_tui.screen import Box, Size
from aurora_tui.virtual.apps.accounts import PASSWORD
from aurora_tui.virtual.kit import ui
from aurora_tui.workspace.values.form_values import FormValues
from tests.check.maestro.player import Player
from tests.check.test_dead_ends import POURING, cellar
from tests.fake_driver import FakeDriver, Simulated
from tests.properties.chores import chores_app, many
from tests.properties.rig import checked, written
from tests.virtual.apps.user import EXAMPLES, User

BUG = Bug("example", "violation", "An example", "a.b", True, '"Done" is there.', "", "clear", "", "confirmed")
ADD = ["let title = random text", "tap #new", "type $title into #title", "hide keyboard", 'tap "Save"']
DELETE = ["let name = text of 2nd #name", "tap #delete near $name"]
LOSES, KEEPS = {"loses_new": True}, {"keeps_deleted": True}
SEARCH = 'tap desc="Search"; type "milk" into editable; tap desc="Navigate up"'
OPENINGS = {
    "notes": 'wait 1; swipe left; swipe left; swipe left; tap "Start writing"; tap "Stay on the basic plan"',
    "shop": 'tap "Next"; tap "Next"; tap "Get started"; tap #agree; tap "Accept"; tap "Allow"; '
    "type form email into #email; type form password into #password; press enter; "
    'wait for desc="Close ad"; tap desc="Close ad"',
}


def found(user, subject, lead_up="", opening=""):
    """The bug that a check finds after some steps. Without a property, the steps end in a crash."""
    driver = FakeDriver(Simulated(user), user.app.package)

    def recorded(property):
        driver.history.clear()
        result = checked(driver, property)
        return result, tuple(BugStep.of(action, "replay", on, FormValues()) for on, action in driver.history)

    (_, opened), (_, led_up) = (
        recorded(written(filter(None, steps.split("; ")), ["anything"])) for steps in (opening, lead_up)
    )
    bug = replace(BUG, app=user.app.package, opening=opened, lead_up=led_up)
    if subject is None:
        return replace(bug, kind="crash")
    result, interaction = recorded(subject)
    result = result.as_violation(3) if result.dead_end else result
    assert result.verdict == "violated"
    expected, actual = in_words(subject, result)
    facts = {"closing_actions": result.closing_actions, "dead_end": bool(result.dead_end)}
    return replace(bug, interaction=interaction, expected=expected, actual=actual, **facts)


def exported(bug, subject=None, login="", secrets=None):
    steps = [parse_step(line) for line in login.split("; ") if line]
    return flow_of(bug, subject, steps, secrets or {}, resets=False)


def outcomes(flow, *users, **variables):
    return [Player(user, **variables).play(flow.source) for user in users]


def commands_of(flow):
    return list(yaml.safe_load_all(flow.source))[1]


def step(action, label="", **more):
    mark = WidgetLocator("android.widget.Button", "", label, "", Box(0, 0, 9, 9), True) if label else None
    return BugStep(action, "replay", Size(200, 400), "a.b/a.b.Main", "layout", mark=mark, **more)


@pytest.mark.parametrize(
    ("app", "fault", "name", "lead_up"),
    [
        ("notes", "count-stale", "archiving-lowers-count", ""),
        ("notes", "photos-lost", "color-keeps-photos", 'tap "Weekend hike"'),
        ("notes", "new-note-lost", "new-note-is-listed", SEARCH),
        ("shop", "cart-count", "more-raises-count", 'tap #card; tap #add_to_cart; press back; tap "Cart"'),
        (
            "shop",
            "favorite-kept",
            "unfavorite-removes",
            'tap #card; tap #favorite; press back; tap "Favorites"',
        ),
        ("shop", "review-crash", None, 'tap #card; tap #write_review; tap "Save"'),
    ],
)
def test_a_seeded_bug(app, fault, name, lead_up):
    subject = name and load_property(EXAMPLES / app / "properties" / f"{name}.toml")
    flow = exported(found(User(app, f"{app}-{fault}"), subject, lead_up, OPENINGS[app]), subject)
    users = User(app, f"{app}-{fault}"), User(app)
    assert outcomes(flow, *users, MAESTRO_FORM_PASSWORD=PASSWORD) == ["failed", "passed"]
    assert PASSWORD not in flow.source


@pytest.mark.parametrize(
    ("steps", "holds", "fault", "chores"),
    [
        (ADD, "#name $title", LOSES, many(14)),
        (DELETE, "no #name $name", KEEPS, ["a", 'It\'s "${1+1}" (a+ \\', "b"]),
        (DELETE, "no ~$name", KEEPS, ["a", "Cake 🎂", "b"]),
        (["let n = count #row", *ADD], "count #row == $n + 1", LOSES, many(3)),
        (["let n = count #name", *DELETE], "count #name == $n - 1", KEEPS, many(14)),
        (["let n = number in #total", "let m = $n * 0.1", *ADD], "number in #total * 0.1 > $m", LOSES, []),
        (["let t = text of #total", *DELETE], "text of #total != $t", KEEPS, many(3)),
        (["let all = texts of #name", *ADD], "texts of #name != $all", LOSES, many(2)),
        (ADD, "texts of #name contains $title", LOSES, many(2)),
        (DELETE, "texts of #name is ascending", KEEPS, ["a", "z", "B"]),
        (DELETE, "sum of #minutes <= 15", KEEPS, many(3)),
        (DELETE, 'every #name is ~"chore"', KEEPS, ["Chore", "Other"]),
        (DELETE, 'number in #gone otherwise 2 == count #row and (no $name or "Sponsored")', KEEPS, many(3)),
        ([*DELETE, "assert no $name", "tap #new"], "#title", KEEPS, many(3)),
        (ADD, "#delete beside $title", LOSES, many(2)),
        (ADD, "$title inside #row", LOSES, many(2)),
        (DELETE, 'text of #name below "a" == "b"', KEEPS, ["a", "z", "b"]),
    ],
)
def test_each_kind_of_line(steps, holds, fault, chores):
    subject = written(steps, [holds], ["#total"])
    buggy, fixed = chores_app(chores=chores, **fault), chores_app(chores=chores)
    flow = exported(found(User(buggy), subject), subject)
    assert outcomes(flow, User(buggy), User(fixed)) == ["failed", "passed"]


@pytest.mark.parametrize(
    ("toolkit", "taps", "holds"),
    [
        ("views", 1, "#wifi checked"),
        ("compose", 1, 'checked has "Wi-Fi"'),
        ("compose", 2, 'CheckBox unchecked has "Wi-Fi"'),
    ],
)
def test_a_state(toolkit, taps, holds):
    def settings(working_taps):
        class Settings(ui.Page):
            left = working_taps

            def view(self):
                field = self.form["wifi"]
                field.toggle = self.toggle
                return ui.scaffold(ui.checkbox(field, "Wi-Fi"))

            def toggle(self):
                self.form["wifi"].checked ^= self.left > 0
                self.left -= 1

        return User(ui.App("settings", "org.test.settings", [Settings], toolkit=toolkit))

    subject = written(['tap "Wi-Fi"'] * taps, [holds])
    flow = exported(found(settings(taps - 1), subject), subject)
    assert outcomes(flow, settings(taps - 1), settings(taps)) == ["failed", "passed"]


def test_a_remembered_number_is_read_anew_since_a_fixed_build_may_begin_with_another():
    subject = written(["let n = number in #total", *ADD], ["number in #total == $n + 1"])
    flow = exported(found(User(chores_app(**LOSES)), subject), subject)
    assert outcomes(flow, User(chores_app(chores=many(5)))) == ["passed"]


@pytest.mark.parametrize("ending", ["error", "page", "blank", "wheel", "notice", "closes", "browser"])
def test_a_dead_end(ending):
    subject = POURING if ending not in ("blank", "wheel") else written(["tap #pour"], ["#stock"])
    flow = exported(found(User(cellar(repeat(ending))), subject, 'tap "Down"'), subject)
    assert outcomes(flow, User(cellar(repeat(ending))), User(cellar(repeat("fine")))) == ["failed", "passed"]


def test_a_property_in_python_needs_none_of_its_code():
    @rule("Deleting removes. Here: and now", when="#row")
    def deleting(app):
        app.do("tap #delete")
        app.do("assert number in #total == $left and no $name", left=2, name="Bins")

    flow = exported(found(User(chores_app(**KEEPS)), deleting))
    assert outcomes(flow, User(chores_app(**KEEPS)), User(chores_app())) == ["failed", "passed"]


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        ({"expected": "It goes. Here: len(titles) is 3."}, "no line of the property language"),
        ({"expected": "The look of #star is not as it was."}, "the look"),
        ({"expected": 'The activity contains "Editor".'}, "`activity`"),
        ({"expected": "CheckBox is there."}, "no id or text"),
        ({"expected": 'The text of editable has "Title" is "a".'}, "no id or text"),
        ({"expected": "#row without #star is there."}, "`without`"),
        ({"expected": 'The text of #title is not "".'}, "hint"),
        ({"expected": 'There is no "••••••••".'}, "the texts"),
        ({"expected": "Every #row is clickable."}, "every"),
        ({"expected": "#all checked is there.", "url": "http://127.0.0.1/"}, "on a web page"),
        ({"kind": "error"}, "log"),
        ({"dead_end": True, "actual": "The steps end on a blank page."}, "blank page"),
    ],
)
def test_what_maestro_cannot_say_gets_a_caution_and_no_assertion(facts, cause):
    flow = exported(replace(BUG, **facts))
    assert (flow.asserts, cause in flow.cautions[-1]) == (False, True)
    assert "# Mind: the flow has no assertion" in flow.source
    assert not any("assert" in str(command) for command in commands_of(flow))


@pytest.mark.parametrize("start", ["clear", "restart"])
def test_the_log_in_steps_come_first_and_a_password_that_they_spell_out_is_a_variable(start):
    login = (
        OPENINGS["shop"].replace("form password", f'"{PASSWORD}"').replace('tap "Allow"', 'maybe tap "Allow"')
    )
    bug = replace(BUG, app="com.example.shop", expected="#card is there.", start=start, scripted_login=True)
    flow = exported(bug, login=login + "; if no #card then press back else assert count #card > 1")
    given = {"MAESTRO_FORM_EMAIL": "tester@example.com", "MAESTRO_FORM_LOGIN_SECRET_1": PASSWORD}
    user = User("shop")
    assert (flow.variables, PASSWORD in flow.source) == (list(given), False)
    assert outcomes(flow, user, **given) == ["passed"]
    assert start == "clear" or outcomes(flow, user, **given) == ["passed"]
    assert "MAESTRO_FORM_EMAIL is set" in outcomes(flow, User("shop"))[0]


def test_no_secret_of_the_log_in_is_written_however_it_is_spelled():
    login = 'let word = "hunter"; type $word into #password; type "7" into #pin_1; type 8 into #pin_2'
    flow = exported(replace(BUG, scripted_login=True), login=login + "; tap 2nd Button")
    assert (len(flow.variables), re.findall(r"hunter|\b[78]\b", flow.source)) == (3, [])
    assert "write the log-in step `tap 2nd Button` yourself" in flow.cautions[0]


def test_each_kind_of_step():
    at = {"at": [50, 100]}
    steps = [
        step({"action": "long_press", **at}),
        step({"action": "type", **at, "column": "pin"}, "Digit", part=(1, 2)),
        step({"action": "type", **at, "column": None, "text": "key: s3cret!"}, "Note"),
        step({"action": "code", "column": "pin", "place": 3}),
        step({"action": "rotate", "rotation": 1}),
        step({"action": "menu"}),
        step({"action": "restart", "package": "a.b"}),
    ]
    flow = exported(replace(BUG, kind="anr", lead_up=tuple(steps)), secrets={"s3cret!": "api key"})
    acting = [each for each in commands_of(flow)[3:] if "extendedWaitUntil" not in each]
    assert "s3cret" not in flow.source
    assert acting[:-1] == [
        {"longPressOn": {"point": "25%,25%"}},
        {"tapOn": {"text": "Digit", "index": -1}},
        {"inputText": "${MAESTRO_FORM_PIN.slice(1, 2)}"},
        {"tapOn": {"text": "Note", "index": -1}},
        {"eraseText": 100},
        {"inputText": "key: "},
        {"inputText": "${MAESTRO_FORM_API_KEY}"},
        {"tapOn": {"text": "${MAESTRO_FORM_PIN.charAt(3)}"}},
        {"setOrientation": "LANDSCAPE_LEFT"},
        {"pressKey": "Remote Menu"},
        {"launchApp": {"clearState": False, "permissions": {}}},
    ]
    assert "aerr_close" in acting[-1]["assertNotVisible"]["id"]


@pytest.mark.parametrize(
    ("url", "setting"),
    [("http://127.0.0.1:8103/", "http://127.0.0.1:8103/"), ("http://127.0.0.1/…", "${MAESTRO_FORM_URL}")],
)
def test_a_web_page_is_opened_by_its_address_and_has_no_keyboard_to_hide(url, setting):
    backs = step({"action": "back"}, keyboard=True), step({"action": "back"})
    flow = exported(replace(BUG, url=url, lead_up=backs))
    assert next(yaml.safe_load_all(flow.source)) == {"url": setting, "name": BUG.title}
    assert (commands_of(flow).count("back"), "hideKeyboard" in flow.source) == (1, False)


def test_a_link_is_opened_with_its_values_as_variables_and_an_intent_gets_a_caution():
    lead_up = (
        step({"action": "link", "link": "shop://in?code={otp}&then=$(id)`id`"}),
        step({"action": "link", "link": "", "intent": ["-n", ".Debug"]}),
    )
    flow = exported(replace(BUG, start_link="shop://cart", lead_up=lead_up))
    assert commands_of(flow)[1:4] == [
        "clearState",
        {"openLink": "shop://cart"},
        {"openLink": "shop://in?code=${encodeURIComponent(MAESTRO_FORM_OTP)}&then=%24(id)%60id%60"},
    ]
    code, intent = flow.cautions
    assert ("one-time code" in code, "-n .Debug" in intent) == (True, True)
