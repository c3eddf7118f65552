import json
import shutil

import pytest
from PIL import Image

from aurora_tui import events
from aurora_tui.check.bug import as_markdown
from aurora_tui.check.folder import bug_folder, load_bug, rule, save_picture
from aurora_tui.errors import InputError
from aurora_tui.report import gallery
from aurora_tui.report.page import write_report
from aurora_tui.screen import Picture, Point
from aurora_tui.screen.actions import Type, as_record
from tests.device.stage import SIZE
from tests.report.logs import APP, HOSTILE, TAP, Log, page_of, texts

CRASH = events.AppFailed("crash", "java.lang.IllegalStateException: no cart", "\tat org.stage.Cart.pay")
END = events.RunEnded("budget")


@pytest.fixture
def log(workspace):
    return Log(workspace).see("home", "cart")


def tarpit(screen, motif, outcome, *tried):
    yield events.TarpitFound(screen, "12 s on one screen", motif)
    yield from map(events.HeuristicStarted, tried)
    if outcome:
        yield events.TarpitEnded(outcome, motif, tried[-1] if outcome == "escaped" else None)


def test_a_bug_comes_first_with_all_that_a_developer_needs(log):
    page = page_of(log.bug("adding").add(END))
    assert page.xpath("//section/@id") == ["bugs", "tarpits", "coverage", "map", "properties", "runs"]
    assert texts(page, "//article//dd") == ["One more.", "Two more."]
    assert texts(page, "//*[@class='film']/li/p") == ['1 Tap "Home"', '2 Tap "Home"', "The result"]
    logcat, markdown = (each.text for each in page.xpath("//article//pre"))
    assert logcat == "W Cart: twice"
    assert markdown == as_markdown(load_bug(bug_folder(log.folder, "adding")))
    assert set(page.xpath("//*[@class='film']//circle/@cx")) == {"180"}
    assert not page.find_class("warning")


def test_the_page_needs_nothing_outside_it_and_holds_each_picture_once(log):
    page = page_of(log.bug("adding").bug("removing").bug("paying"))
    links = page.xpath("//@href | //@src")
    assert all(link[1:] in page.xpath("//@id") for link in links if not link.startswith("data:image/webp"))
    assert len(page.xpath("//image")) == 4  # Two screens, each readable and as a thumbnail.


def test_a_crash_that_was_only_logged_gets_its_steps_since_the_last_start(log):
    restart = events.ActionSent("run", {"action": "restart", "package": APP}, "stuck")
    page = page_of(log.add(restart).see("menu", "pay").add(CRASH, CRASH))
    assert texts(page, "//*[@class='film']/li/p") == ['1 Tap "Menu"', '2 Tap "Pay"', "The result"]
    assert "Seen 2 times" in texts(page, "//article")[0]
    assert texts(page, "//article//pre")[0] == "at org.stage.Cart.pay"


def test_a_page_error_is_called_what_the_desk_calls_it(log):
    page = page_of(log.add(events.AppFailed("error", "TypeError: cart is null", "")))
    assert texts(page, "//article//*[@class='tag error']") == [events.FAILURE_NAMES["error"]]
    assert texts(page, "//article//dd")[0] == "The app has no error."


def test_a_password_is_named_by_its_column(log):
    typing = as_record(Type(Point(180, 70), "hunter2", "password", secret=True))
    page = page_of(log.add(events.ActionSent("navigator", typing, "log in"), CRASH))
    assert texts(page, "//*[@class='film']/li/p")[-2] == '3 Type the password into "Cart"'


def test_a_long_lead_up_to_a_logged_crash_is_said_to_be_cut(log):
    page = page_of(log.add(events.GeneratorRan(60, [TAP] * 60), CRASH))
    assert "Only the last 50 steps" in texts(page, "//article//dd")[1]


def test_a_muted_bug_comes_last_and_is_not_counted(log, workspace):
    workspace.settings.write_text(f'[apps."{APP}"]\nmuted = ["adding"]')
    page = page_of(log.bug("adding").bug("removing"))
    assert texts(page, "//article//h3") == ["Title of removing", "Title of adding"]
    assert texts(page, "//nav/a")[0] == "1 bug, and 1 set aside"


def test_a_false_alarm_is_marked_and_not_counted(log):
    rule(bug_folder(log.bug("adding").bug("removing").folder, "adding"), "false alarm")
    page = page_of(log)
    assert texts(page, "//article//*[contains(@class, 'tag')]") == ["Violation", "Violation", "False alarm"]
    assert texts(page, "//nav/a")[0] == "1 bug, and 1 set aside"


def test_two_bugs_keep_their_own_pictures_of_one_screen(log):
    other = Picture.from_image(Image.new("RGB", SIZE, "black"))
    save_picture(bug_folder(log.bug("adding").bug("removing").folder, "adding"), "cart", other)
    assert len(set(page_of(log).xpath("//*[@class='end']//use/@href"))) == 2


def test_each_tarpit_says_how_it_ended_and_those_that_held_come_first(log):
    log.add(*tarpit("home", "login", "escaped", "login"), *tarpit("home", "login", "escaped", "login"))
    log.add(*tarpit("cart", "form", "stuck", "form", "popup"), *tarpit("cart", "form", None, "form"))
    page = page_of(log)
    assert texts(page, "//*[@class='tarpit-cards']//li") == [
        "Stuck after form → popup",
        "Cut short after form",
        "Escaped ×2 by login",
    ]
    assert texts(page, "//nav/a")[1] == "2 of 3 tarpits escaped"


def test_properties_that_never_applied_are_told_from_those_that_held(log):
    titles = {name: name.title() for name in ("absent", "broken", "fine", "unsure")}
    checks = [
        ("broken", "passed"),
        ("broken", "violated"),
        ("fine", "passed"),
        ("unsure", "inconclusive", "an ad"),
    ]
    page = page_of(
        log.add(events.PropertiesLoaded(titles, ["absent"]), *(events.PropertyChecked(*c) for c in checks))
    )
    assert texts(page, "//*[@id='properties']//tr[td]/th") == [
        "Broken broken",
        "Absent absent, required Undecided, because the precondition never held; most time was spent on Main",
        "Unsure unsure Undecided, because every check was inconclusive, most often with: an ad",
        "Fine fine",
    ]
    assert texts(page, "//*[@id='properties']//td[1]") == ["Violated", "Never applied", "No verdict", "Held"]
    assert "2 of 4 properties checked" in texts(page, "//nav/a")


@pytest.mark.parametrize(
    ("refusal", "words"),
    [
        (
            events.LoginAnswered(refused=True, text="Account\nlocked"),
            'password was refused ("Account locked")',
        ),
        (events.StepSkipped("the app rejected the pin, which will not be tried again"), "PIN was refused"),
        (
            events.Notice("The app still asks for the password after the log-in steps."),
            "password was refused",
        ),
    ],
)
def test_a_run_that_decided_nothing_is_not_green_and_says_why(log, refusal, words):
    page = page_of(log.add(events.PropertiesLoaded({"adding": "Adding"}, []), refusal, END))
    assert texts(page, "//p[@class='warning']/b") == ["No property got a verdict."]
    assert not page.xpath("//nav/a[@class='good']")
    assert f"because the {words}, and the precondition" in texts(page, "//*[@id='properties']//tr[td]/th")[0]


def test_tested_time_leaves_out_gaps_and_other_apps(log):
    log.see("browser", in_app=False).see("home")
    log.time += 90
    page = page_of(log.add(events.Gap(90), END))
    assert texts(page, "//*[@id='runs']//td")[3:6] == ["8 s", "2 s", "1 min 30 s"]
    assert "1 gap: 1 min 30 s at 0:09" in texts(page, "//*[@id='runs']//small")
    assert page.find_class("gap")


def test_runs_are_merged_and_compared(log, workspace):
    other = Log(workspace, serial="two").see("home", "cart", "help").bug("adding", steps=1).bug("paying")
    other.add(events.PropertiesLoaded({"adding": "Adding"}, []))
    page = page_of(log.bug("adding", steps=5), other, log)
    assert texts(page, "//article//h3") == ["Title of adding", "Title of paying"]
    assert texts(page, "//*[@id='bug-1']//*[@class='film']/li/p") == ['1 Tap "Home"', "The result"]
    assert texts(page, "//*[@id='bug-1']//span[@title]") == ["1", "2"]
    assert texts(page, "//figure//td[2] | //figure//td[3]") == ["2", "0", "3", "1"]
    assert texts(page, "//*[@id='runs']//td[2]") == ["1", "2"]
    assert texts(page, "//*[@id='properties']//td[1]") == ["Never applied"]


def test_runs_of_different_apps_are_refused(log, workspace):
    with pytest.raises(InputError, match=r"this is a run of org\.other"):
        page_of(log, Log(workspace, app="org.other"))


def test_a_run_killed_at_any_byte_has_a_report_that_says_so(log):
    whole = log.add(*tarpit("cart", "form", "stuck", "form"), CRASH).bug("adding").folder.log.read_bytes()
    for length in range(0, len(whole), 211):
        log.folder.log.write_bytes(whole[:length])
        assert "it was killed" in texts(page_of(log), "//*[@class='warning']")[0]


def test_missing_and_damaged_files_cost_only_their_part(log):
    log.bug("adding").bug("removing").add(CRASH)
    shutil.rmtree(bug_folder(log.folder, "adding"))
    for picture in (*log.folder.path.rglob("*.png"), *log.folder.path.rglob("*.jpg")):
        picture.write_bytes(picture.read_bytes()[:60])
    page = page_of(log)
    assert len(page.find_class("bug")) == 3
    assert "only its title is known" in texts(page, "//*[@id='bug-2']")[0]
    assert not page.xpath("//image")


def test_an_apps_text_stays_text(workspace):
    log = Log(workspace, app=HOSTILE, serial=HOSTILE).see("home", "cart", activity=HOSTILE.replace(".", ""))
    log.bug("adding", text=HOSTILE).add(
        events.AppFailed("crash", HOSTILE, HOSTILE),
        *tarpit("home", HOSTILE, "escaped", HOSTILE),
        events.PropertiesLoaded({HOSTILE: HOSTILE}, []),
        events.PropertyChecked(HOSTILE, "inconclusive", HOSTILE),
        events.FieldUnmatched(HOSTILE),
        events.Notice("half an emoji \ud83d"),
        events.RunEnded("failed", HOSTILE),
    )
    page = page_of(log)
    assert len(page.xpath("//script")) == 1
    assert not page.xpath("//img | //@onerror")
    assert texts(page, "//h1 | //*[@id='bug-2']//dd") == [HOSTILE] * 3


def test_a_generators_command_line_is_left_out(workspace):
    report = write_report([Log(workspace, explorer="command:fuzz --key hunter2").folder])
    assert "hunter2" not in report.read_text(encoding="utf-8")


def test_pictures_past_the_budget_are_left_out_and_counted(log, monkeypatch):
    monkeypatch.setattr(gallery, "READABLE_BYTES", 1)
    page = page_of(log.bug("adding", steps=1))
    assert texts(page, "//*[@class='film']//*[@class='blank']") == ["No picture"]
    assert "1 picture is only in the runs' folders" in texts(page, "//*[@id='bugs']/p")[0]


def test_the_page_does_not_grow_with_the_log(log):
    def story(number):
        layout = f"layout{number * number % 1999}"
        yield events.ScreenSeen("home", layout, f"{APP}/.Page{number % 70}", True)
        yield events.ActionSent("explorer", TAP, "untried")
        yield events.Notice(f"Notice {number}")
        yield events.Gap(0.1)
        yield events.ScreenSeen(f"screen{number}", layout, "", True)
        yield from tarpit(f"screen{number}", "form", ("escaped", "stuck")[number % 2], "form")
        yield events.PropertyChecked("adding", "inconclusive", f"Reason {number}")
        yield CRASH

    with log.folder.log.open("a") as file:
        for number in range(10_000):
            for event in story(number):
                print(
                    json.dumps({"time": number + 9, "event": type(event).__name__, **vars(event)}), file=file
                )
    assert write_report([log.folder]).stat().st_size < 250_000
