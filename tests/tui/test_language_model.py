from dataclasses import replace

from aurora_tui.cli.desk import desk_setup
from aurora_tui.events import Notice
from aurora_tui.generate.llm.endpoint import Endpoint
from aurora_tui.launch.target import TargetChoice
from aurora_tui.runs.options import RunOptions
from aurora_tui.tui.app import AuroraApp
from benchmarks._scripted_server import Response, completion, serve
from tests.tui import gate
from tests.tui.harness import at_desk, logged


async def test_the_tester_is_told_where_their_words_go_and_a_refusal_ends_no_run(workspace):
    calls, responses = (
        [],
        iter([Response({"error": "unknown"}, 404), completion({"notes": "Nothing here flies."})]),
    )
    with serve(lambda call: calls.append(call) or next(responses)) as url:
        options = RunOptions(navigator="off")
        setup = desk_setup(TargetChoice(demo=gate.__file__), workspace, options, "light")
        setup = replace(setup, llm=Endpoint(url, "tiny"))
        async with at_desk(AuroraApp(setup)) as tester:
            await tester.pause_run()
            await tester.turn_to("Properties")
            await tester.press("n")
            await tester.sees("Screenshots", "127.0.0.1")
            assert not calls
            await tester.answer("Propose from plain words", "fly")
            await tester.sees("404", "PAUSED")
            await tester.press("n")
            await tester.answer("Propose from plain words", "fly")
            await tester.sees("Nothing here flies")
    assert [call.facts["request"] for call in calls] == ["fly", "fly"]
    assert any("110 tokens" in notice.text for notice in logged(workspace, Notice))
