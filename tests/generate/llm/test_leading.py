"""A scripted model leads a run on the virtual phone."""

import pytest

from aurora_tui.generate.llm.reasoner import ModelReasoner
from aurora_tui.generate.offline import check_offline
from aurora_tui.generate.reasoning import local_reasoner
from aurora_tui.generate.task import Generation
from tests.generate.garden import APP
from tests.runs.rig import execute

NEW_PLANT = ['tap desc="New plant"', "type $name into editable", "tap #save"]
COUNTED = {
    "title": "A new plant is listed and counted",
    "when": "The list is open.",
    "action": "Add a plant.",
    "then": "It is listed and counted.",
    "bug": "",
    "route": [],
    "precondition": ["#total"],
    "interaction": ["let name = random text", "let before = number in #total", *NEW_PLANT],
    "postcondition": ["$name", "number in #total == $before + 1"],
}
ADDING = {"steps": ["let name = random text", *NEW_PLANT]}


@pytest.fixture
def lead(server, workspace):
    """The leader of a run after these answers, and the actions that it took."""

    def run(*answers, bugs="none", actions=100):
        def work(context):
            driver, model = context.driver("generator"), server.model(*answers, {})
            leader = ModelReasoner(local_reasoner(context), model, context).leader(driver)
            before = context.recorder.stats.actions
            while leader.advance(driver.screen):
                pass
            return leader, context.recorder.stats.actions - before

        return execute(work, workspace, APP, bugs, actions).value

    return run


def verdicts(server):
    return [each for call in server.calls for each in call.facts.get("your_last_properties", ())]


def test_a_property_of_the_steps_taken_is_tried_on_their_recording(lead, server):
    _, spent = lead(ADDING | {"notes": "Plants have names."})
    assert server.calls[1].facts["notes"] == "Plants have names."
    assert len(server.calls[1].pictures) == 2
    leader, spent_with_property = lead(ADDING | {"properties": [COUNTED]}, actions=102)
    (proposal,) = leader.proposals
    assert spent_with_property == spent
    assert check_offline(proposal.property, proposal.evidence).verdict == "passed"


def test_a_property_of_steps_not_yet_taken_is_carried_out_and_proposed_once(lead, server):
    leader, spent = lead({"properties": [COUNTED, COUNTED]})
    assert ([each.standing for each in leader.proposals], spent > 0) == (["untried"], True)
    assert "proposed already" in verdicts(server)[1]["refused_because"]


def test_a_mended_property_replaces_the_one_with_its_title(lead):
    mended = COUNTED | {"postcondition": ["number in #total == $before + 1"]}
    leader, _ = lead({"properties": [COUNTED]}, {"properties": [mended]})
    assert [len(each.property.postcondition.lines) for each in leader.proposals] == [1]


def test_the_model_hears_which_line_failed_and_may_call_that_a_bug(lead, server):
    blamed = COUNTED | {"bug": "The plant is lost."}
    leader, _ = lead({"properties": [COUNTED]}, {"properties": [blamed]}, bugs="garden-lost-plant")
    assert "at `assert $name`: there is no " in verdicts(server)[0]["refused_because"]
    assert [each.remark for each in leader.proposals] == ["This may be a bug: The plant is lost."]


def test_a_route_is_made_of_steps_that_were_taken(lead, server):
    detour = ["tap #options", "press back"]
    guessed, copied = (COUNTED | {"route": route} for route in (["tap #find"], detour))
    leader, _ = lead({"steps": detour, "properties": [guessed, copied]})
    assert "`tap #find` cannot be in the route" in verdicts(server)[0]["refused_because"]
    assert [list(map(str, each.property.route)) for each in leader.proposals] == [["restart", *detour]]


def test_unsound_properties_are_refused(lead, server):
    idle = COUNTED | {"postcondition": ["number in #total > 0"], "interaction": ["rotate"]}
    dated = COUNTED | {
        "interaction": ["tap #save"],
        "precondition": ["#save"],
        "postcondition": ['TextView "Clover"'],
    }
    typing = ['tap desc="New plant"', 'type "Clover" into editable', "tap #save"]
    leader, _ = lead({"steps": typing, "properties": [dated, idle]})
    reasons = [each["refused_because"] for each in verdicts(server)]
    assert (leader.proposals, "only this run has" in reasons[0], "never fail" in reasons[1]) == (
        [],
        True,
        True,
    )


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        (["tap #nothing"], "there is no #nothing"),
        (["shell reboot"], "in `shell reboot`"),
        (["tap #find", "type form password into editable"], "only into a password field"),
        (["let it = form password"], "only into a password field"),
    ],
)
def test_steps_end_at_the_first_that_cannot_or_must_not_happen(lead, server, steps, reason):
    lead({"steps": [*steps, "tap #options"]})
    last = server.calls[1].facts["steps"][-1]
    assert reason in last["failed"]


def test_the_model_may_write_once_more_when_its_actions_are_spent(lead, server):
    leader, spent = lead(ADDING, ADDING | {"properties": [COUNTED]}, actions=5)
    assert [call.facts["actions_left"] for call in server.calls] == [3, 0]
    assert (len(leader.proposals), spent, leader.is_over) == (1, 3, True)


def test_nothing_is_asked_or_done_outside_the_app(lead, server):
    leader, spent = lead({"steps": ["press home", "let it = text of TextView", "tap clickable"]})
    assert (len(server.calls), spent, leader.is_over) == (1, 1, False)


def test_the_stories_go_first_and_the_model_is_told_their_titles(server, workspace):
    model = server.model({})
    generation = Generation(lambda context: ModelReasoner(local_reasoner(context), model, context))
    execute(generation, workspace, APP, "none", 120)
    facts = server.calls[0].facts
    told = {each.property.title for each in generation.proposals.values() if each.property.route}
    assert told & set(facts["proposed"])
    assert facts["actions_left"] > 0
