"""How many tokens `generate --reasoner llm` sends for each demo app.

A script stands in for the model, and a real tokenizer counts what reaches it. The script taps a few controls
at random for each question, until its actions are spent.
"""

import argparse
import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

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
ACTIONS, SHORT_ACTIONS = 500, 40
TOKENIZER = "openai-community/gpt2"
PATCH = 28
"""The side, in pixels, of the square of a picture that counts as one token."""
MESSAGE_TOKENS = 4
TURN = {"notes": "Nothing is known yet. " * 40, "steps": ["tap random clickable"] * 5, "properties": []}


@dataclass
class StandIn:
    """The script that answers in place of a model, and counts the tokens of pictures and leaked passwords."""

    count: Callable[[str], int]
    picture_tokens: int = 0
    leaks: int = 0

    def __call__(self, call: Call) -> Response:
        self.picture_tokens += sum(map(_picture_tokens, call.pictures))
        self.leaks += any(PASSWORD in text for text in call.texts)
        return completion(TURN, (_tokens_sent(call, self.count), self.count(json.dumps(TURN))))


def _tokens_sent(call: Call, count: Callable[[str], int]) -> int:
    """The tokens of a call's messages, pictures and schema."""
    words = sum(map(count, [*call.texts, json.dumps(call.body["response_format"])]))
    return words + sum(map(_picture_tokens, call.pictures)) + MESSAGE_TOKENS * len(call.body["messages"])


def _picture_tokens(picture: bytes) -> int:
    return math.prod(math.ceil(side / PATCH) for side in Image.open(BytesIO(picture)).size)


def _token_counter() -> Callable[[str], int]:
    """A function that counts the tokens of a text."""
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
            result = trial.execute(Generation(reasoner_for), workspace, models)
    assert usage is not None
    if model.leaks or usage.refused or usage.unanswered:
        raise SystemExit(f"{trial.app} does not count: {usage}; {model.leaks} calls held the password.")
    cells = [
        f"`{trial.app}`",
        f"{result.stats.actions:,}",
        usage.calls,
        *(f"{tokens:,}" for tokens in (usage.tokens, model.picture_tokens, usage.tokens // usage.calls)),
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
    apps, count = arguments.app or (["notes"] if short else BUNDLED), _token_counter()
    print("| app | actions | questions | tokens | in pictures | a question | of PropGen's |")
    print("|---" * 7 + "|")
    with TemporaryDirectory() as scratch:
        models = SharedModels(Workspace(Path(scratch)), short=short)
        for app in apps:
            print(row(Trial(app, "all", 1, SHORT_ACTIONS if short else ACTIONS), models, count), flush=True)


if __name__ == "__main__":
    main()
