import pytest

from aurora_tui.analysis.page_index import PageIndex
from aurora_tui.events import HeuristicEnded, TarpitEnded
from aurora_tui.navigate.heuristics.interpreter import Interpreter
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.navigate.navigator import Navigator
from aurora_tui.navigate.policies.aurora import AuroraPolicy
from aurora_tui.navigate.policies.memory import HeuristicMemory
from aurora_tui.navigate.policies.paper import PaperPolicy
from aurora_tui.navigate.policies.policy import Tarpit
from aurora_tui.navigate.territory import come_back, in_flow
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.screen.actions import BACK, Launch, Restart
from aurora_tui.workspace.values.form_values import FormValues
from tests.fake_driver import FakeDriver, Slides
from tests.pages import APP, log_in, named, page, text

MOTIFS = ("login", "form", "popup", "list")
ERROR = log_in(text("Wrong password", "error"))
BROWSER = page(text("News"), package="com.android.chrome")
LAUNCHER = page(text("Clock"), package="com.android.launcher3")
STUCK = Tarpit("stuck")


def showing(*screens):
    return FakeDriver(Slides(*screens), APP)


def outcomes(driver):
    return [(event.motif, event.outcome) for event in driver.events if isinstance(event, HeuristicEnded)]


@pytest.fixture
def escape(workspace):
    """Every heuristic presses Back once."""
    workspace.create()
    tables = (
        f"[motifs.{motif}]\nblocker = {str(motif == 'login').lower()}\n"
        'attempts = [{ do = ["press back"] }]\n'
        for motif in MOTIFS
    )
    workspace.heuristics.write_text("format = 1\n" + "".join(tables))
    source = HeuristicsSource(workspace.heuristics, APP)
    interpreter = Interpreter(source, FormValues(), lambda: None)
    ranking = Ranking.from_scores(MOTIFS, (0.4, 0.3, 0.2, 0.1), "test")
    memory = HeuristicMemory(workspace.memory, APP, 0, repeatable=False)

    def escape(*screens, tarpit=STUCK, policy=None):
        driver = showing(*screens)
        policy = policy or AuroraPolicy(lambda: ranking, lambda: source.current, memory, driver.pages)
        Navigator(policy, interpreter, lambda: ranking).escape(tarpit, driver)
        return driver

    return escape


def test_heuristics_are_tried_until_one_really_escapes(escape):
    driver = escape(log_in(), ERROR, named("Inbox"))
    assert outcomes(driver) == [("login", "changed"), ("form", "escaped")]
    assert driver.events[-1] == TarpitEnded("escaped", predicted="login", worked="form")


def test_the_paper_stops_at_an_error_message_which_is_still_no_escape(escape):
    driver = escape(log_in(), ERROR, named("Inbox"), policy=PaperPolicy())
    assert (driver.actions, driver.events[-1]) == ([BACK], TarpitEnded("changed", "login", None))


def test_the_app_is_restarted_after_three_heuristics(escape):
    assert escape(log_in()).actions == [BACK, BACK, BACK, Restart(APP)]


def test_a_failure_at_sight_costs_no_restart(escape):
    assert escape(log_in(), tarpit=Tarpit("seen", at_sight=True)).actions == [BACK]


def test_another_screen_of_the_loop_is_no_escape(escape):
    loop = Tarpit("circling", loop=frozenset(map(PageIndex().page_of, (named("List"), named("Item")))))
    driver = escape(named("Item"), named("List"), named("Home"), tarpit=loop)
    assert [outcome for _, outcome in outcomes(driver)] == ["changed", "escaped"]


def test_leaving_the_app_is_no_escape(escape):
    driver = escape(log_in(), LAUNCHER, log_in(), tarpit=Tarpit("seen", at_sight=True))
    assert (outcomes(driver), driver.actions) == ([("login", "changed")], [BACK, Launch(APP)])


@pytest.mark.parametrize(
    ("screens", "actions", "is_back"),
    [
        ((BROWSER, log_in()), [BACK], True),
        ((LAUNCHER, log_in()), [Launch(APP)], True),
        ((BROWSER,), [BACK, BACK, Launch(APP), Restart(APP)], False),
    ],
)
def test_a_run_comes_back_by_the_gentlest_way(screens, actions, is_back):
    driver = showing(*screens)
    assert (come_back(driver), driver.actions) == (is_back, actions)


@pytest.mark.parametrize(
    "package", ["android.permissioncontroller", "android.camera2", "android.documentsui"]
)
def test_prompts_cameras_and_pickers_are_part_of_the_apps_flow(package):
    assert in_flow(page(package=f"com.{package}"), APP)
    assert not in_flow(BROWSER, APP)
