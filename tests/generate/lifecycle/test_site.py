"""The life cycle on a site that is built as server-drawn ones are."""

from aurora_tui.generate.lifecycle.agenda import Focus
from aurora_tui.generate.lifecycle.task import LifeCycleTask
from aurora_tui.launch.target import TargetChoice
from aurora_tui.runs.options import RunOptions
from aurora_tui.runs.run import Run
from benchmarks.navigators import SharedModels
from tests.virtual.browser.user import HastyClock
from tests.websites import browser_or_skip, website

SCRIPT = """<script>
const parcels = JSON.parse(localStorage.parcels ?? "[]"), asked = new URLSearchParams(location.search);
const rows = (names) => `<ul id=rows>${names.map((name) => `<li>${name}`).join("")}</ul>`;
const what = asked.get("what"), query = asked.get("q"), noun = parcels.length == 1 ? "parcel" : "parcels";
</script>"""
HEADER = """<form action=/found><input name=q id=search></form>
<p><a href=/>Home</a> <a href=/new>New parcel</a></p>"""
FORM = """<form action=/saved><table><tr><td>Code<td><input value=a-b>
<tr><td>Contents<td><input name=what></table><button>Book it</button></form>"""


def page(title, html, script=""):
    drawing = f"<script>main.innerHTML = `{html}`; {script}</script>"
    return f"<title>{title}</title>{SCRIPT}{HEADER}<main id=main></main>{drawing}"


PAGES = {
    "/": page("Home", "<a href=/list>${parcels.length} ${noun} on the way</a>"),
    "/new": page("New parcel", FORM),
    "/saved": page("Booked", "${what}", "localStorage.parcels = JSON.stringify([...parcels, what])"),
    "/list": page("Parcels", "${rows(parcels)}"),
    "/found": page("Results", "<h1>For ${query}</h1>${rows(parcels.filter((p) => p.includes(query)))}"),
}


def proposals_on(pages, workspace, *kinds):
    def work(context):
        task = LifeCycleTask(context, Focus(frozenset(kinds)))
        while len(task.cycle.proposals) < len(kinds) and not task.cycle.is_over:
            task.turn()
        return {each.property.title: each for each in task.cycle.proposals}

    browser_or_skip()
    clock, models = HastyClock(), SharedModels(workspace, short=True)
    with website(pages) as server, TargetChoice(web=server.origin).open(clock) as target:
        return Run(target, workspace, RunOptions(1, actions=90), models, clock).execute(work).value


def test_an_item_is_followed_into_a_list_and_a_search_on_other_pages(workspace):
    found = proposals_on(PAGES, workspace, "create", "search")
    assert list(found) == ["A new parcel is listed", "Search finds a parcel by its words"]
    assert {each.standing for each in found.values()} == {"untried"}
    steps = list(map(str, found["A new parcel is listed"].property.interaction.lines))
    assert 'type "Test ${name}" into editable right of "Contents"' in steps
    assert 'tap desc~"parcel" desc~"on the way"' in steps


def members_page(heading, html="", script=""):
    """A page of a site with one title, whose menu is folded behind a button with no words."""
    links = """localStorage.user ? "<p><a href=/marks>Marks</a>" : "<p><a href=/door>Sign in</a>\""""
    return f"""<title>Club</title><button style="width:40px;height:30px" onclick="menu.hidden ^= 1"></button>
<nav id=menu hidden></nav><h1>{heading}</h1><main id=main></main><script>
const marks = JSON.parse(localStorage.marks ?? "[]"), asked = new URLSearchParams(location.search);
{script}; menu.innerHTML = {links}; main.innerHTML = `{html}`</script>"""


LOG_IN = """<form action=/><p><input name=user placeholder="Username or email">
<p><input type=password placeholder=Password></p><button>Sign in</button></form>"""
DETAILS = """<form action=/marks><p><input id=url placeholder=URL value=${asked.get("url")}>
<p><input name=title placeholder=Title></p><button>Save</button></form>"""
ADDRESS = "<form action=/details><p><input name=url placeholder=URL></p><button>Next</button></form>"
KEEPING = """if (asked.get("title")) marks.push(asked.get("title")), history.replaceState(0, "", "/marks");
localStorage.marks = JSON.stringify(marks)"""
MARKS = "<a href=/link>New mark</a><ul>${marks.map((each) => `<li>${each}`).join('')}</ul>"
CLUB = {
    "/": members_page("Welcome", "<p>Words" * 22, 'if (asked.get("user") == "kim") localStorage.user = 1'),
    "/door": members_page("Members", LOG_IN),
    "/marks": members_page("Your marks", MARKS, KEEPING),
    "/link": members_page("Its address", ADDRESS),
    "/details": members_page("Details", DETAILS),
}


def test_it_logs_in_from_a_folded_menu_and_finishes_a_form_of_two_pages(workspace):
    workspace.root.mkdir()
    workspace.values.write_text("app,username,password\ndefault,kim,Tulip-4821\n")
    (proposal,) = proposals_on(CLUB, workspace, "create").values()
    route, steps = (
        list(map(str, each)) for each in (proposal.property.route, proposal.property.interaction.lines)
    )
    assert (proposal.property.title, proposal.standing) == ("A new mark is listed", "untried")
    assert 'type form username into hint~"Username or email"' in route
    assert route[-2:] == ['tap Button "" desc=""', 'tap desc="Marks"']
    assert [step for step in steps if step.startswith("type")] == [
        'type "https://${site}.example.com" into hint~"URL"',
        'type "Test ${name}" into hint~"Title"',
    ]


def desk_page(title, html, script=""):
    state = "const asked = new URLSearchParams(location.search), kept = localStorage;"
    drawing = f"<script>{state}{script}; document.title = `{title}`; main.innerHTML = `{html}`</script>"
    return f"<p><a href=/>Home</a><main id=main></main>{drawing}"


TICKET = """<form action=/ticket>
<p><label>Subject * <input id=subject name=subject value="${subject}"></label>
<p><label>Details <input id=details name=details value="${details}"></label>
<p><label><input type=radio name=kind required>Fault</label>
<p><label><input type=radio name=kind>Wish</label>
<p><label>Parent <input id=parent pattern="[0-9]*"></label></p><button>Save</button></form>"""
SAVING = 'kept.subject = asked.get("subject"), kept.details = asked.get("details")'
HELP_DESK = {
    "/": desk_page("Help desk", "<p><a href=/old>New</a><p><a href=/new>New ticket</a>"),
    "/old": desk_page(
        "Status", "<form action=/ticket><input name=subject value=New><button>Save</button></form>"
    ),
    "/new": desk_page("Another ticket", TICKET, 'var subject = "", details = ""'),
    "/edit": desk_page("Changes", TICKET.replace("required", "checked"), "var {subject, details} = kept"),
    "/ticket": desk_page(
        "${kept.subject}", "<h1>${kept.subject}</h1><p>${kept.details}<p><a href=/edit>Edit</a>", SAVING
    ),
}


def test_an_item_that_no_page_lists_is_followed_on_its_own_page(workspace):
    (proposal,) = proposals_on(HELP_DESK, workspace, "edit").values()
    subject = proposal.property
    steps = list(map(str, subject.interaction.lines))
    assert (subject.title, proposal.standing) == ("The page of a new ticket shows what was saved", "untried")
    assert 'tap "Fault"' in steps
    assert not any("#parent" in step for step in steps)
    assert list(map(str, subject.postcondition.lines)) == [
        "~$new_name inside #main",
        "~$new_text2 inside #main",
    ]


CARD = "<li>${each} <a href='/ask?name=${each}'>Delete</a>"
CARDS = 'var cards = JSON.parse(kept.cards ?? "[]").filter((each) => each != asked.get("gone"))'
FILING = """cards.push(...asked.getAll("name")); kept.cards = JSON.stringify(cards);
history.replaceState(0, "", "/")"""
SURE = """<div style="height:1100px"></div><p>Shall ${asked.get("name")} go?</p>
<form action=/><input type=hidden name=gone value="${asked.get("name")}">
<button>Away with it</button></form>"""
CARD_INDEX = {
    "/": desk_page(
        "Cards",
        f"<a href=/new>New card</a><ul>${{cards.map((each) => `{CARD}`).join('')}}</ul>",
        f"{CARDS}; {FILING}",
    ),
    "/new": desk_page(
        "Another card", "<form action=/><input name=name placeholder=Title><button>Save</button></form>"
    ),
    "/ask": desk_page("Are you sure?", SURE),
}


def test_a_question_is_answered_by_a_button_that_is_far_down_its_page(workspace):
    (proposal,) = proposals_on(CARD_INDEX, workspace, "delete").values()
    assert proposal.standing == "untried"
    assert 'tap Button "Away with it"' in map(str, proposal.property.interaction.lines)
