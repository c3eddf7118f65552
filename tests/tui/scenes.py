"""Fixed screens, rankings and events. The pictures use no font, so they are the same on every machine."""

from dataclasses import replace
from datetime import datetime

from PIL import Image

from aurora_tui import events
from aurora_tui.check.bug import Bug
from aurora_tui.check.folder import save_bug, save_evidence
from aurora_tui.check.step import BugStep
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.screen import Box, Picture, Screen, Size, Widget
from aurora_tui.screen.actions import BACK, Tap
from aurora_tui.workspace.run_log import RunFolder
from aurora_tui.workspace.values.form_values import FormValues

APP = "com.example.diary"
FILLS = {"Button": "#6750a4", "EditText": "#e7e0ec", "ImageView": "#7fb8a4"}
LETTER = Size(7, 12)


def part(kind, box, text="", name="", **more):
    clickable = kind in ("Button", "EditText", "CheckBox")
    resource_id = f"{APP}:id/{name}" if name else ""
    return Widget(
        Box(*box), f"android.widget.{kind}", text, resource_id=resource_id, clickable=clickable, **more
    )


def scene(parts, size=(360, 760), activity="LoginActivity"):
    image = Image.new("RGB", size, "white")
    image.paste("#6750a4", (0, 0, size[0], 24))
    widgets = [Widget(Box(0, 0, *size), "android.widget.FrameLayout", package=APP, index=0)]
    for widget in parts:
        box = widget.box
        image.paste(FILLS.get(widget.kind, "white"), box)
        width = min(len(widget.text) * LETTER.width, box.width - 40)
        left = box.centre.x - width // 2 if widget.kind == "Button" else box.left + 16
        for x in range(left, left + width, LETTER.width):
            stroke = (x, box.centre.y - LETTER.height // 2, x + 3, box.centre.y + LETTER.height // 2)
            image.paste("white" if widget.kind == "Button" else "black", stroke)
        widgets.append(replace(widget, package=APP, index=len(widgets), parent=0))
    return Screen(Size(*size), Picture.from_image(image), tuple(widgets), activity=f"{APP}/{APP}.{activity}")


def ranking(source="clip", **scores):
    return Ranking.from_scores(scores, scores.values(), source)


LOGIN = scene(
    [
        part("ImageView", (130, 70, 230, 170), description="Diary logo"),
        part("TextView", (8, 200, 336, 240), "Welcome back", "title"),
        part("EditText", (24, 270, 336, 330), "tester@example.com", "email"),
        part("EditText", (24, 350, 336, 410), "hunter2", "password", hint="Password", password=True),
        part("CheckBox", (8, 430, 336, 470), "Remember me", "remember", checkable=True),
        part("Button", (24, 500, 336, 560), "Log in", "log_in"),
    ]
)
TERMS = scene(
    [
        part("TextView", (8, 60, 336, 100), "Terms of use", "title"),
        part("Button", (24, 640, 336, 700), "Accept", "accept"),
    ],
    activity="TermsActivity",
)
LANDSCAPE = scene(
    [part("ImageView", (0, 24, 760, 280)), part("Button", (280, 290, 480, 350), "Pause", "pause")],
    size=(760, 360),
    activity="PlayerActivity",
)
SURE = ranking(login=0.86, form=0.08, onboarding=0.03, popup=0.02, search=0.01)
UNSURE = ranking(player=0.38, viewer=0.31, ad=0.2, web=0.07, splash=0.04)

STARTED = events.RunStarted(APP, "emulator-5554", 7, "builtin", "aurora", "2025-01-06T09:00:00")
STORY = [
    STARTED,
    events.ScreenSeen("a", "terms", f"{APP}/{APP}.TermsActivity", True),
    events.TarpitFound("a", "a known blocker", "terms"),
    events.HeuristicStarted("terms"),
    events.ActionSent("navigator", {"action": "tap", "at": [180, 670]}, "“Accept” means to agree"),
    events.TarpitEnded("escaped", "terms", "terms"),
    *[events.ActionSent("explorer", {"action": "tap"}, "“New entry” is untried")] * 3,
    events.AppFailed("crash", "java.lang.NullPointerException", ""),
    events.ScreenSeen("b", "login", f"{APP}/{APP}.LoginActivity", True),
    events.TarpitFound("b", "a known blocker", "login"),
    events.HeuristicStarted("login"),
    events.ScreenRanked("b", {"login": 0.86, "form": 0.08}, "clip", unsure=False),
    events.ActionSent("navigator", {"action": "type", "at": [180, 300]}, "the field is named email"),
    events.FieldUnmatched("Company code"),
    events.StepSkipped("no link to sign in with email"),
]

CHECKS = [
    events.PropertiesLoaded({"saved-entry": "", "count-rises": ""}, []),
    *[events.PropertyChecked("saved-entry", "passed")] * 12,
    events.PropertyChecked("saved-entry", "inconclusive", "a dialog interrupted"),
    events.PropertyChecked("count-rises", "violated", "the count is 3, not 4"),
]
PROPERTIES = {
    "count-rises": ("Adding an entry raises the count", "accepted"),
    "saved-entry": ("A saved entry is listed", "accepted"),
    "search-finds": ("Search finds an entry by its title", "proposed"),
}


def write_properties(workspace, properties=PROPERTIES):
    workspace.properties.mkdir(parents=True)
    for name, (title, status) in properties.items():
        (workspace.properties / f"{name}.toml").write_text(
            f"""title = "{title}"
status = "{status}"
precondition = {{ says = "The list is open.", holds = ['#entries'] }}
interaction = {{ says = "Write an entry, and save it.", steps = ['tap #new', 'tap "Save"'] }}
postcondition = {{ says = "The list has it.", holds = ['#entry'] }}
""",
            encoding="utf-8",
        )


def write_run(workspace, day=6):
    """The story as a run on disk."""
    run = RunFolder.create(workspace, datetime(2025, 1, day))
    for number, event in enumerate([replace(STARTED, started=f"2025-01-{day:02}T09:00:00"), *STORY[1:]]):
        run.append(events.Entry(number * 2.0, event))
    run.store("a", TERMS)
    run.store("b", LOGIN)
    return run


def write_bug(run, title="Adding an entry raises the count"):
    def step(action, screen):
        run.store(screen.fingerprint, screen)
        return BugStep.of(action, "explorer", screen, FormValues())

    accept, log_in = (step(Tap(screen.widgets[-1].box.centre), screen) for screen in (TERMS, LOGIN))
    bug = Bug(
        name="count-rises",
        kind="violation",
        title=title,
        app=APP,
        virtual=False,
        status="confirmed",
        start="clear",
        expected="The count is 4.",
        actual="The count is 3.",
        opening=(accept,),
        lead_up=(log_in,),
        interaction=(step(BACK, LOGIN),),
        last_screen=TERMS.fingerprint,
    )
    save_evidence(save_bug(bug, run), "E/Diary: [count] was not saved\n", None)
    return events.BugSaved(bug.name, bug.title, bug.kind, bug.status, len(bug.steps), bug.times)
