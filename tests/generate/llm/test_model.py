import json
import re
import socket
import time
from contextlib import closing, suppress
from pathlib import Path

import openai
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.errors import InputError, ModelError
from aurora_tui.generate.llm import answers
from aurora_tui.generate.llm.endpoint import KEY_VARIABLE, Endpoint
from aurora_tui.generate.llm.model import LanguageModel, Question
from benchmarks._scripted_server import Response, completion, serve

KEY = "k3y-of-the-tester"
DONE = {"notes": "complete"}
AT_ONCE = {"retry-after-ms": "1"}


def ask(model, topic="", **options):
    question = Question("Judge.", {"topic": topic}, answers.Turn, lambda said: said.notes, **options)
    return model.ask(question)[0]


def refusal(status, message="no", **headers):
    return Response({"error": {"message": message}}, status, headers or AT_ONCE)


def written_in(workspace):
    return "".join(path.read_text("utf-8") for path in workspace.root.rglob("*") if path.is_file())


def test_tokens_and_cost_are_the_servers_count(server):
    model = server.model(completion(DONE, (2000, 50)), prices=(2, 10))
    assert ask(model) == "complete"
    assert str(model.usage) == "2,050 tokens (2,000 sent, 50 received), costing $0.0045, in 1 call"


def test_tokens_are_estimated_if_the_server_counts_none(server):
    model = server.model(completion(DONE, None))
    ask(model)
    assert model.usage.sent > model.usage.received > 0
    assert str(model.usage).startswith("about ")


@pytest.mark.parametrize(
    ("first", "reason"),
    [
        ("It went well.", "not a JSON object"),
        (completion(""), "not a JSON object"),
        ({"steps": "splendid"}, "$.steps"),
        (completion('{"notes": "comp', finish="length"), "cut off"),
    ],
)
def test_a_bad_answer_is_repaired(server, first, reason):
    model = server.model(first, DONE)
    assert ask(model) == "complete"
    assert reason in server.calls[1].texts[-1]
    assert (model.usage.calls, model.usage.repaired) == (2, 1)


def test_there_is_only_one_repair(server):
    model = server.model("no", "still no", DONE)
    assert ask(model) is None
    assert (len(server.calls), model.usage.refused) == (2, 1)


def test_a_model_that_is_never_of_use_is_left_alone(server):
    model = server.model("no")
    for number in range(12):
        ask(model, number)
    assert (len(server.calls), model.usage.unanswered) == (20, 2)
    assert "10 answers in a row were unusable" in server.told[-1]


@pytest.mark.parametrize("wrapping", ["```json\n%s\n```", "Sure! %s Anything else?", "<think>{a}</think>%s"])
def test_what_surrounds_an_answer_costs_no_repair(wrapping):
    assert answers.parse(wrapping % json.dumps(DONE), answers.Turn).notes == "complete"


@given(st.text(), st.integers(0, 60))
def test_any_text_is_an_answer_or_is_refused(noise, place):
    sound = json.dumps({"notes": "é", "steps": ['tap "Save"'], "properties": []})
    with suppress(answers.AnswerError):
        assert isinstance(answers.parse(sound[:place] + noise + sound[place:], answers.Turn), answers.Turn)


@pytest.mark.parametrize("shape", [answers.Turn, answers.Drafts, answers.Remedy])
def test_schemas_are_strict(shape):
    nodes = []
    json.loads(json.dumps(answers.schema_of(shape)), object_hook=lambda node: nodes.append(node) or node)
    assert nodes[-1]["type"] == "object"
    for node in nodes:
        assert not {"$ref", "default"} & node.keys()
        if node.get("type") == "object":
            assert (node["required"], node["additionalProperties"]) == (list(node["properties"]), False)


def test_a_rate_limit_is_waited_out(server):
    times = []

    def limited(_call):
        times.append(time.monotonic())
        return refusal(429, **{"Retry-After": "1"}) if len(times) == 1 else DONE

    assert ask(server.model(limited)) == "complete"
    assert times[1] - times[0] > 0.9
    assert "limits the rate; waiting 1 s" in server.told[-1]


def test_a_rate_limit_of_an_hour_is_neither_waited_out_nor_defied(server):
    assert ask(server.model(refusal(429, **{"Retry-After": "3600"}), DONE)) is None
    assert len(server.calls) == 1


def test_a_question_that_times_out_is_put_again(server):
    assert ask(server.model(None, DONE, timeout=1)) == "complete"


def test_a_silent_server_is_named(server, monkeypatch):
    monkeypatch.setattr("aurora_tui.generate.llm.client.RETRIES", 0)
    assert ask(server.model(None, timeout=0.1)) is None
    assert server.told[-1].endswith("gave no answer in 0.1 s.")


def test_a_failing_server_is_given_up(server):
    model = server.model(refusal(503, "overloaded"))
    assert [ask(model, number) for number in range(5)] == [None] * 5
    assert len(server.calls) == 3 * 4
    assert server.told[-1].endswith("The local reasoner goes on alone.")


@pytest.mark.parametrize(
    ("response", "advice"),
    [
        (refusal(401), KEY_VARIABLE),
        (refusal(404), "/v1"),
        (refusal(500, "image input is not supported"), "--llm-input text"),
        (Response("<html>"), "no chat completion"),
        (Response(b"<html>"), "no chat completion"),
        (Response(b"<html>", headers={"Content-Type": "text/html"}), "no chat completion"),
        (Response(b'{"choices": "\xff"}'), "no chat completion"),
        (Response(b"[" * 100_000), "no chat completion"),
        (Response(b""), "no chat completion"),
        (Response(None), "no chat completion"),
        (Response([]), "no chat completion"),
        (Response({"error": "no such model"}), "no chat completion"),
        (Response({"choices": []}), "no chat completion"),
        (Response({"choices": [None]}), "no chat completion"),
        (Response({"choices": [{"text": "an older kind of completion"}]}), "no chat completion"),
        (Response({"choices": [{"message": {"content": [1]}}]}), "no chat completion"),
    ],
)
def test_a_wrong_set_up_ends_the_run_with_advice(server, response, advice):
    with pytest.raises(ModelError, match=advice):
        ask(server.model(response), pictures=[b"picture"])


@pytest.mark.parametrize("usage", [{}, "none", {"prompt_tokens": "many", "completion_tokens": -5}])
def test_a_reply_needs_only_a_message(server, usage):
    model = server.model(Response({"choices": [{"message": {"content": json.dumps(DONE)}}], "usage": usage}))
    assert ask(model) == "complete"
    assert model.usage.estimated
    assert model.usage.received > 0


def test_a_message_may_come_in_parts(server):
    thought, answer = {"type": "thinking", "thinking": [{"text": "{hm}"}]}, json.dumps(DONE)
    parts = [thought, {"type": "text", "text": answer[:5]}, {"type": "text", "text": answer[5:]}]
    assert ask(server.model(Response({"choices": [{"message": {"content": parts}}]}))) == "complete"
    assert len(server.calls) == 1


def test_thoughts_that_only_the_total_counts_are_spent_too(server):
    counts = {"prompt_tokens": 900, "completion_tokens": 20, "total_tokens": 3900}
    model = server.model(Response(completion(DONE).body | {"usage": counts}))
    ask(model)
    assert (model.usage.sent, model.usage.received) == (900, 3000)


@pytest.mark.parametrize("thoughts", ["", "<think>Is it {"])
def test_a_model_that_thinks_past_the_limit_gets_more_room_from_then_on(server, thoughts):
    model = server.model(
        lambda call: DONE if call.body["max_tokens"] > 9000 else completion(thoughts, finish="length"),
        effort="high",
    )
    assert [ask(model, 1), ask(model, 2)] == ["complete"] * 2
    assert [call.body["max_tokens"] for call in server.calls] == [4000, 8000, 16000, 16000]
    assert server.calls[0].body["reasoning_effort"] == "high"


@pytest.mark.parametrize("finish", ["length", "stop"])
def test_an_empty_answer_is_not_kept_for_later_runs(server, finish):
    assert ask(server.model(completion("", finish=finish))) is None
    again = server.model(DONE)
    assert ask(again) == "complete"
    assert (again.usage.cached, again.usage.repaired) == (0, 0)


def test_a_small_context_is_asked_for_a_shorter_answer(server):
    full = refusal(400, "'max_tokens' or 'max_completion_tokens' is too large. The context length is 4096.")
    assert ask(server.model(lambda call: full if call.body["max_tokens"] > 1500 else DONE)) == "complete"
    assert [call.body["max_tokens"] for call in server.calls] == [4000, 2000, 1000]
    with pytest.raises(ModelError, match="context of 16,000"):
        ask(server.model(full), "another")


def test_a_message_without_content_is_asked_for_again(server):
    assert ask(server.model(Response({"choices": [{"message": {"content": None}}]}), DONE)) == "complete"


@pytest.mark.parametrize("escaped", [True, False])
def test_half_a_surrogate_pair_in_a_reply_is_replaced(server, escaped):
    typing = {"steps": ["a\ud83db😀"]}
    model = server.model("not JSON \ud83d", json.dumps(typing, ensure_ascii=escaped))
    question = Question("Judge.", {}, answers.Turn, lambda said: said.steps[0])
    assert model.ask(question)[0] == "a\ufffdb😀"
    assert "not JSON \ufffd" in server.calls[1].texts


def test_a_server_that_is_not_there(workspace, monkeypatch):
    monkeypatch.setattr("aurora_tui.generate.llm.client.RETRIES", 0)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        endpoint = Endpoint(f"http://127.0.0.1:{reserved.getsockname()[1]}/v1", "tiny")
        with (
            closing(LanguageModel(endpoint, workspace, print)) as model,
            pytest.raises(ModelError, match="reached"),
        ):
            ask(model)


def test_a_refusal_later_on_costs_only_that_question(server):
    model = server.model(DONE, refusal(400, "too long"), DONE)
    assert [ask(model, number) for number in range(3)] == ["complete", None, "complete"]


def test_parameters_that_a_server_refuses_are_dropped_for_good(server):
    complaints = {
        "max_tokens": "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
        "temperature": "'temperature' does not support 0 with this model.",
        "response_format": "This response_format type is unavailable",
    }
    model = server.model(
        lambda call: next((refusal(400, complaints[n]) for n in call.body if n in complaints), DONE)
    )
    assert [ask(model, 1), ask(model, 2)] == ["complete"] * 2
    assert len(server.calls) == 5
    assert set(server.calls[-1].body) == {"model", "messages", "max_completion_tokens"}


def test_a_later_run_pays_nothing_for_the_same_question(server):
    ask(server.model("no", DONE))
    again = server.model(refusal(401))
    assert ask(again) == "complete"
    assert (again.usage.tokens, again.usage.cached) == (0, 2)


def test_another_model_or_picture_is_another_question(server):
    ask(server.model(DONE))
    ask(server.model(DONE, name="other"))
    ask(server.model(DONE), pictures=[b"picture"])
    assert len(server.calls) == 3


def test_a_damaged_reply_is_asked_for_again(server, workspace):
    ask(server.model(DONE))
    (kept,) = workspace.root.rglob("*.json")
    kept.write_bytes(b'{"text": "\xff')
    assert ask(server.model(DONE)) == "complete"
    assert len(server.calls) == 2


def test_the_budget_holds_against_a_model_that_says_all_it_may(server):
    model = server.model(lambda call: completion(DONE, (150, call.body["max_tokens"])), budget=11_000)
    results = [ask(model, number) for number in range(5)]
    assert results == ["complete"] * 3 + [None] * 2
    assert 9000 < model.usage.tokens <= 11_000
    assert sum("running out" in line for line in server.told) == 1


def test_the_key_goes_to_the_server_and_nowhere_else(server, workspace, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, f"{KEY}\n")
    model = server.model(f"{json.dumps(DONE)} {KEY}", refusal(401, f"Incorrect key {KEY}"))
    assert [ask(model, 1), ask(model, 2)] == ["complete", None]
    assert server.calls[0].headers["authorization"] == f"Bearer {KEY}"
    assert "Incorrect key" in server.told[-1]
    kept = written_in(workspace) + "".join(server.told)
    assert "complete" in kept
    assert KEY not in kept


def test_a_key_that_cannot_be_sent_is_not_repeated(server, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, f"{KEY}\n{KEY}")
    with pytest.raises(InputError, match=KEY_VARIABLE) as raised:
        server.model(DONE)
    assert KEY not in str(raised.value)


@pytest.fixture(scope="module")
def openai_variables():
    """Every variable that the installed package names, so that one added by a new release is tried too."""
    sources = (path.read_bytes() for path in Path(openai.__file__).parent.rglob("*.py"))
    return {name.decode() for source in sources for name in re.findall(rb'"(OPENAI_[A-Z_]+)"', source)}


@pytest.mark.parametrize("own_key", ["", "our-own-key"])
def test_credentials_meant_for_openai_stay_here(server, monkeypatch, openai_variables, own_key):
    assert {"OPENAI_API_KEY", "OPENAI_ORG_ID"} <= openai_variables
    for name in openai_variables:
        monkeypatch.setenv(name, KEY)
    custom = ("Authorization", "AUTHORIZATION", " X-Gateway ", "User-Agent")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "\n".join(f"{name}: {KEY}" for name in custom))
    monkeypatch.setenv(KEY_VARIABLE, own_key)
    assert ask(server.model(DONE)) == "complete"
    assert KEY not in str(server.calls)
    assert server.calls[0].headers.get("authorization") == (f"Bearer {own_key}" if own_key else None)


def test_neither_a_redirect_nor_a_proxy_takes_a_local_question_elsewhere(server, monkeypatch):
    strays = []
    with serve(lambda call: strays.append(call) or completion(DONE)) as elsewhere:
        monkeypatch.setenv("http_proxy", elsewhere.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        with pytest.raises(ModelError, match="Redirects are not followed"):
            ask(server.model(refusal(307, Location=f"{elsewhere}/chat/completions")))
    assert not strays


def test_the_tester_is_told_before_anything_is_sent(server):
    server.model(DONE)
    assert not server.calls
    assert server.url.split("/")[2] in server.told[0]


@pytest.mark.parametrize(
    ("url", "where"),
    [
        ("http://localhost:8080/v1", "localhost:8080 (on this computer)"),
        ("http://[::1]/v1", "[::1] (on this computer)"),
        ("https://localhost.example.com/v1", "localhost.example.com (outside this computer)"),
        ("http://example.com/v1", "example.com (outside this computer, unencrypted)"),
    ],
)
def test_the_disclosure_says_where(url, where):
    assert Endpoint(url, "tiny").disclosure.startswith(
        f"Screenshots and screen text will go to tiny at {where}"
    )


@pytest.mark.parametrize(
    "url",
    [
        KEY,
        "localhost:8080",
        "http://",
        "http://a:port",
        "http://[",
        f"https://me:{KEY}@a/v1",
        f"https://a?k={KEY}",
    ],
)
def test_a_bad_address_is_refused_and_not_repeated(url):
    with pytest.raises(InputError) as raised:
        Endpoint(url, "tiny")
    assert KEY not in str(raised.value)
