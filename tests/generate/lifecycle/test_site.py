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


def test_an_item_is_followed_into_a_list_and_a_search_on_other_pages(workspace):
    def work(context):
        task = LifeCycleTask(context, Focus(frozenset({"create", "search"})))
        while len(task.cycle.proposals) < 2 and not task.cycle.is_over:
            task.turn()
        return {each.property.title: each for each in task.cycle.proposals}

    browser_or_skip()
    clock, models = HastyClock(), SharedModels(workspace, short=True)
    with website(PAGES) as server, TargetChoice(web=server.origin).open(clock) as target:
        found = Run(target, workspace, RunOptions(1, actions=90), models, clock).execute(work).value
    assert list(found) == ["A new parcel is listed", "Search finds a parcel by its words"]
    assert {each.standing for each in found.values()} == {"untried"}
    steps = list(map(str, found["A new parcel is listed"].property.interaction.lines))
    assert 'type "Test ${name}" into editable right of "Contents"' in steps
    assert 'tap desc~"parcel" desc~"on the way"' in steps
