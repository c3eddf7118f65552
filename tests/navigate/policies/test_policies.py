from itertools import cycle, islice

import pytest

from aurora_tui.analysis.page_index import PageIndex
from aurora_tui.navigate.policies.aurora import DEFERRED_ACTIONS, AuroraPolicy
from aurora_tui.navigate.policies.memory import HeuristicMemory
from aurora_tui.navigate.policies.paper import PaperPolicy
from aurora_tui.navigate.policies.policy import OPENING_PAGES, Moment, Tarpit, likely_blocker, outcome_of
from aurora_tui.recognize.corrections.model import SOURCE
from aurora_tui.recognize.ranking import Ranking
from tests.fake_driver import shipped_heuristics
from tests.pages import APP, DIALOG, button, log_in, named, page, text

PROMPT = page(text("Sort by"), button("OK"), frame=DIALOG)


def ranking(source="test", **scores):
    return Ranking.from_scores(scores, scores.values(), source)


class Walk:
    """Shows a policy one screen after each action."""

    def __init__(self, memory=None, policy=None, **options):
        self.policy = policy or AuroraPolicy(
            self.rank, lambda: shipped_heuristics().current, memory, PageIndex(), **options
        )
        self.now = Moment(None, 0, 0)
        self.forced = None

    def rank(self):
        if self.now.screen.activity.endswith("LogIn"):
            return self.forced or ranking(login=0.8, form=0.15, list=0.05)
        return ranking(popup=0.9, list=0.1) if self.now.screen == PROMPT else ranking(list=0.9, login=0.1)

    def until_tarpit(self, screens, seconds=1.0, actions=1):
        """The number of steps taken and the tarpit, or None."""
        for steps, screen in enumerate(screens):
            self.now = Moment(screen, self.now.seconds + seconds, self.now.actions + actions)
            if tarpit := self.policy.watch(self.now):
                return steps, tarpit
        return None

    def end(self, tarpit, worked):
        self.policy.ended(tarpit, self.now.screen, worked)


@pytest.fixture
def walk(workspace):
    return Walk(HeuristicMemory(workspace.memory, APP, 0, repeatable=False))


def test_a_blocker_is_acted_on_at_sight_with_blockers_heuristics_only(walk):
    steps, tarpit = walk.until_tarpit([named("Start"), log_in()])
    assert (steps, tarpit.at_sight) == (1, True)
    assert walk.policy.motifs(tarpit, log_in(), walk.rank()) == ["login", "form"]


def test_a_likely_blocker_is_enough_among_an_apps_first_screens(walk):
    walk.forced = ranking(list=0.6, login=0.4)
    assert walk.until_tarpit([log_in()])[1].at_sight


def test_later_an_unsure_ranking_waits_for_the_explorer_to_fail(walk):
    walk.until_tarpit(map(named, "ABCDE"))
    walk.forced = ranking(login=0.4, list=0.35, home=0.25)
    steps, tarpit = walk.until_tarpit([log_in()] * 60)
    assert (steps, tarpit.at_sight) == (10, False)
    assert walk.policy.motifs(tarpit, log_in(), walk.rank()) == ["login", "list", "home"]


@pytest.mark.parametrize(
    ("scores", "at_opening", "later"),
    [
        ({"login": 0.7, "list": 0.3}, "login", "login"),
        ({"form": 0.4, "list": 0.3, "login": 0.3}, "form", "form"),
        ({"list": 0.38, "login": 0.32, "form": 0.3}, "login", None),
        ({"login": 0.5, "list": 0.3, "home": 0.2}, "login", None),
        ({"list": 0.7, "login": 0.3}, None, None),
        ({"list": 0.64, "login": 0.09, "form": 0.09, "terms": 0.09, "popup": 0.09}, None, None),
        ({"list": 1.0}, None, None),
    ],
)
def test_blockers_pool_their_scores_and_need_less_among_an_apps_first_pages(scores, at_opening, later):
    blockers = {"login", "form", "terms", "popup"}
    assert likely_blocker(ranking(**scores), blockers, at_opening=True) == at_opening
    assert likely_blocker(ranking(**scores), blockers, at_opening=False) == later


def walk_to_forms(workspace, pages=OPENING_PAGES, motif="form", defers=True):
    """A walk that has seen so many pages, and that takes `log_in()` for a motif."""
    walk = Walk(HeuristicMemory(workspace.memory, APP, 0, repeatable=False), defers_features=defers)
    assert walk.until_tarpit(map(named, "ABCDEFGH"[:pages])) is None
    walk.forced = ranking(**{motif: 0.9, "list": 0.1})
    return walk


def test_a_form_inside_the_app_waits_until_the_explorer_finds_no_new_page(workspace):
    walk = walk_to_forms(workspace)
    assert walk.until_tarpit([log_in(), named("A"), log_in()]) is None
    assert walk.until_tarpit([named("New")], actions=DEFERRED_ACTIONS) is None
    assert walk.until_tarpit([log_in()]) is None
    assert walk.until_tarpit([named("A")], actions=DEFERRED_ACTIONS) is None
    _, tarpit = walk.until_tarpit([log_in()])
    assert tarpit == Tarpit("a known blocker (form)", at_sight=True)
    walk.end(tarpit, "form")
    assert walk.until_tarpit([named("B"), log_in()]) is None


def test_a_deferred_form_that_holds_the_explorer_is_a_tarpit_all_the_same(workspace):
    steps, tarpit = walk_to_forms(workspace).until_tarpit([log_in()] * 60)
    assert (steps, tarpit.at_sight) == (8, False)


@pytest.mark.parametrize("case", [{"pages": OPENING_PAGES - 1}, {"motif": "login"}, {"defers": False}])
def test_a_form_does_not_wait_in_the_opening_as_a_log_in_or_unless_asked_to(workspace, case):
    assert walk_to_forms(workspace, **case).until_tarpit([log_in()])[1].at_sight


def test_a_search_is_given_a_fitting_query_once(walk):
    walk.forced = ranking(search=0.8, list=0.2)
    _, tarpit = walk.until_tarpit([log_in()])
    assert walk.policy.motifs(tarpit, log_in(), walk.rank()) == ["search"]
    walk.end(tarpit, "search")
    assert walk.until_tarpit([named("Results"), log_in()]) is None


def test_a_dialog_that_the_explorer_opened_is_its_to_try(walk):
    assert walk.until_tarpit([named("Inbox"), PROMPT, PROMPT, named("Inbox")]) is None


def test_a_picker_is_the_explorers_but_a_permission_prompt_is_a_blocker(walk):
    picker = page(text("Photos"), package="com.android.photopicker", activity="LogIn")
    assert walk.until_tarpit([named("Inbox"), picker]) is None
    walk.forced = ranking(popup=1.0)
    assert walk.until_tarpit([page(package="com.android.permissioncontroller", activity="LogIn")])


def test_a_dialog_that_greets_the_run_is_a_blocker(walk):
    assert walk.until_tarpit([PROMPT])[1].at_sight


def test_the_navigator_and_the_explorer_take_turns_on_a_form_that_keeps_coming_back(walk):
    waits = []
    for _ in range(4):
        steps, tarpit = walk.until_tarpit([log_in()] * 60)
        walk.end(tarpit, "login")
        waits.append(steps)
        walk.until_tarpit([named("Inbox")])
    assert waits == [0, 8, 0, 8]


def test_each_failure_doubles_the_wait(walk):
    waits = []
    for _ in range(3):
        steps, tarpit = walk.until_tarpit([named("Game")] * 99)
        walk.end(tarpit, None)
        waits.append(steps)
    assert waits == [10, 20, 40]


def test_neither_a_slow_phone_nor_a_quick_burst_is_stuck(walk):
    assert walk.until_tarpit([named("Inbox")] * 5, seconds=20) is None
    assert walk.until_tarpit([named("Drafts")] * 50, seconds=0.1) is None


def test_a_ticking_clock_is_no_progress(walk):
    assert walk.until_tarpit(named("Player", text(f"0:{second:02}")) for second in range(60))[0] == 10


def test_a_screen_that_keeps_showing_new_things_is_left_alone_for_long_but_not_for_ever(walk):
    assert walk.until_tarpit(named("Feed", text("a" * length, "post")) for length in range(1, 99))[0] == 45


def test_a_busy_single_activity_app_fools_the_paper_but_not_aurora(walk):
    tour = list(islice(cycle(map(named, ("Home", "Trips", "Map", "Profile", "Help"))), 200))
    assert walk.until_tarpit(tour) is None
    assert Walk(policy=PaperPolicy()).until_tarpit(tour)[0] == 10


def test_circling_a_few_screens_is_a_loop(walk):
    circle = [named("List"), named("Item"), named("Photo")]
    _, tarpit = walk.until_tarpit(circle * 20)
    assert tarpit.loop == set(map(PageIndex().page_of, circle))


def test_what_worked_is_tried_first_and_at_sight_in_the_next_run(walk, workspace):
    walk.end(walk.until_tarpit([named("Gate")] * 20)[1], "form")
    later = Walk(HeuristicMemory(workspace.memory, APP, 1, repeatable=False))
    steps, tarpit = later.until_tarpit([named("Gate")])
    assert (steps, later.policy.motifs(tarpit, named("Gate"), later.rank())[0]) == (0, "form")


def test_the_testers_correction_outranks_memory(walk):
    walk.end(walk.until_tarpit([log_in()])[1], "form")
    assert walk.policy.motifs(Tarpit("stuck"), log_in(), ranking(SOURCE, search=1.0)) == ["search"]


def test_the_paper_waits_ten_seconds_on_a_window_and_takes_any_change():
    walk = Walk(policy=PaperPolicy())
    assert walk.until_tarpit([log_in()] * 9 + [named("Inbox")] * 9 + [PROMPT] * 11)[0] == 28
    assert [walk.policy.accepts(outcome) for outcome in ("escaped", "changed", "stuck")] == [
        True,
        True,
        False,
    ]


def dialog(*parts):
    return page(*parts, activity="LogIn", frame=DIALOG)


@pytest.mark.parametrize(
    ("before", "after", "outcome"),
    [
        (log_in(), log_in(), "stuck"),
        (log_in(), log_in(email="ann"), "changed"),
        (log_in(), log_in(text("Wrong password", "error")), "changed"),
        (log_in(), dialog(text("Wrong password"), button("OK")), "changed"),
        (named("Advert", text("5")), named("Advert", text("4")), "changed"),
        (log_in(), dialog(text("Remember you?"), button("Yes"), button("No")), "escaped"),
        (log_in(), named("Inbox"), "escaped"),
        (named("Terms"), named("Inbox"), "escaped"),
    ],
)
def test_a_screen_that_merely_changed_is_no_escape(before, after, outcome):
    assert outcome_of(before, after) == outcome
