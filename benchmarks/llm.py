"""How many tokens `generate --reasoner llm` sends for each demo app.

A script stands in for the model, and a real tokenizer counts what reaches it. The script is a dear model to
work with: every first answer needs its repair, and it takes extra steps whenever it is consulted.
"""

import argparse
import json
import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image

from aurora_tui.generate.llm.endpoint import Endpoint
from aurora_tui.generate.reasoning import reasoning
from aurora_tui.generate.task import Generation
from aurora_tui.runs.models import Models
from aurora_tui.virtual.apps.accounts import PASSWORD
from aurora_tui.virtual.apps.loader import BUNDLED
from aurora_tui.workspace.paths import Workspace
from benchmarks._scripted_server import Call, Response, completion, serve
from benchmarks.bugs import Trial
from benchmarks.navigators import SharedModels

PROPGEN_TOKENS = 6_400_000
ACTIONS, SHORT_ACTIONS = 1500, 40
TOKENIZER = "openai-community/gpt2"
PATCH = 28
"""The side, in pixels, of the square of a picture that counts as one token."""
MESSAGE_TOKENS = 4
EXTRA_STEPS = 2
KINDS = ("features", "outcome", "properties")
"""The kinds of question, each named by the first key of its answer."""


@dataclass
class StandIn:
    """The script that answers in place of a model, and counts questions, tokens and leaked passwords."""

    count: Callable[[str], int]
    questions: Counter[str] = field(default_factory=Counter)
    tokens: Counter[str] = field(default_factory=Counter)
    leaks: int = 0

    def __call__(self, call: Call) -> Response:
        schema = call.body["response_format"]["json_schema"]["schema"]
        kind = schema["required"][0]
        answer = json.dumps(self._answer(kind, call.facts))
        words = sum(map(self.count, [*call.texts, json.dumps(schema)]))
        pictures = sum(map(_picture_tokens, call.pictures))
        sent = words + pictures + MESSAGE_TOKENS * len(call.body["messages"])
        self.tokens.update(pictures=pictures, repairs=sent if call.is_repair else 0)
        self.questions[kind] += not call.is_repair
        self.leaks += any(PASSWORD in text for text in call.texts)
        return completion(answer if call.is_repair else answer[:-1], (sent, self.count(answer)))

    def _answer(self, kind: str, facts: Any) -> dict[str, object]:
        if kind == "features":
            labels = facts["screen"]["widgets"]
            goals = {number: f"Use {labels[str(number)]}"[:100] for number in facts["unexplained"]}
            return {
                kind: [
                    {"widget": n, "gesture": "tap", "goal": g, "importance": "minor"}
                    for n, g in goals.items()
                ]
            }
        if kind == "outcome":
            is_done = sum(step["step"] == "swipe down" for step in facts["steps"]) >= EXTRA_STEPS
            return {kind: "complete"} if is_done else {kind: "success", "next": {"gesture": "swipe down"}}
        return {kind: []}


def _picture_tokens(picture: bytes) -> int:
    return math.prod(math.ceil(side / PATCH) for side in Image.open(BytesIO(picture)).size)


def _counter() -> Callable[[str], int]:
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(hf_hub_download(TOKENIZER, "tokenizer.json"))
    return lambda text: len(tokenizer.encode(text).ids)


def row(trial: Trial, models: Models, count: Callable[[str], int]) -> str:
    """Generate properties for one app, and return its line of the table."""
    model = StandIn(count)
    with TemporaryDirectory() as scratch, serve(model) as url:
        workspace, endpoint = Workspace(Path(scratch)), Endpoint(url, "stand-in", budget=PROPGEN_TOKENS)
        with reasoning(endpoint, workspace, lambda _: None) as (reasoner_for, usage):
            work = Generation(reasoner_for)
            result = trial.execute(work, workspace, models)
    assert usage is not None
    if model.leaks or usage.refused or usage.unanswered:
        raise SystemExit(f"{trial.app} does not count: {usage}; {model.leaks} calls held the password.")
    cells = [
        f"`{trial.app}`",
        f"{result.stats.actions:,}",
        len(work.queues[0].features),
        " + ".join(str(model.questions[kind]) for kind in KINDS),
        *(f"{tokens:,}" for tokens in (usage.sent, model.tokens["pictures"], model.tokens["repairs"])),
        f"{usage.received:,}",
        f"{usage.tokens / PROPGEN_TOKENS:.1%}",
    ]
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="only show that it runs")
    parser.add_argument("--app", action="append", choices=BUNDLED)
    arguments = parser.parse_args()
    short = arguments.short
    apps, count = arguments.app or (["notes"] if short else BUNDLED), _counter()
    print(
        "| app | actions | features | questions: features + steps + properties "
        "| tokens sent | in pictures | in repairs | received | of PropGen's |"
    )
    print("|---" * 9 + "|")
    with TemporaryDirectory() as scratch:
        models = SharedModels(Workspace(Path(scratch)), short=short)
        for app in apps:
            print(row(Trial(app, "all", 1, SHORT_ACTIONS if short else ACTIONS), models, count), flush=True)


if __name__ == "__main__":
    main()
