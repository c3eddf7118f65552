"""The flags that choose the generator's reasoner, and its language model."""

import re
from typing import Any, get_args

import click

from aurora_tui.cli.defaults import was_typed
from aurora_tui.cli.options import bundle
from aurora_tui.errors import InputError
from aurora_tui.generate.llm.endpoint import ENDPOINT_VARIABLE, KEY_VARIABLE, Effort, Endpoint

PRICES = re.compile(r"\$?(\d*\.?\d+) ?/ ?\$?(\d*\.?\d+)")
LONGEST_TIMEOUT = 3600


def _prices(text: str) -> tuple[float, float]:
    if not (prices := PRICES.fullmatch(text.strip())):
        cause = f"write the dollars for a million tokens sent and received, as in 2/10, not {text!r}"
        raise InputError.at("--llm-prices", cause)
    return float(prices[1]), float(prices[2])


def _chosen(reasoner: str, **flags: Any) -> Endpoint | None:
    if reasoner == "local":
        if not was_typed("reasoner") and (typed := next(filter(was_typed, flags), None)):
            raise InputError(f"--{typed.replace('_', '-')} has no effect without --reasoner llm.")
        return None
    if not flags["llm_endpoint"]:
        raise InputError(
            f"The llm reasoner needs a server: give --llm-endpoint URL, or set {ENDPOINT_VARIABLE}."
        )
    if not flags["llm_model"]:
        raise InputError("The llm reasoner needs a model: give --llm-model NAME.")
    return Endpoint(
        flags["llm_endpoint"].strip(),
        flags["llm_model"],
        flags["llm_input"] == "images",
        flags["llm_budget"],
        flags["llm_timeout"],
        _prices(flags["llm_prices"]) if flags["llm_prices"] else None,
        flags["llm_effort"],
    )


def _chosen_if_typed(reasoner: str, **flags: Any) -> Endpoint | None:
    return _chosen(reasoner if was_typed("reasoner") else "local", **flags)


OPTIONS = (
    click.Option(
        ["--reasoner"],
        type=click.Choice(["local", "llm"]),
        default="local",
        show_default=True,
        help="llm also asks a language model.",
    ),
    click.Option(
        ["--llm-endpoint"],
        envvar=ENDPOINT_VARIABLE,
        metavar="URL",
        help=f"An OpenAI-compatible server. Its key, if it needs one, is read from {KEY_VARIABLE}.",
    ),
    click.Option(["--llm-model"], metavar="NAME", help="The model, as that server names it."),
    click.Option(
        ["--llm-input"],
        type=click.Choice(["images", "text"]),
        default="images",
        show_default=True,
        help="text sends no screenshots.",
    ),
    click.Option(
        ["--llm-budget"],
        type=click.IntRange(min=1),
        default=Endpoint.budget,
        show_default=True,
        metavar="N",
        help="Spend at most this many tokens.",
    ),
    click.Option(
        ["--llm-prices"],
        metavar="IN/OUT",
        help="Dollars for a million tokens sent and received, to show the cost.",
    ),
    click.Option(
        ["--llm-effort"],
        type=click.Choice(get_args(Effort)),
        help="How long a reasoning model thinks before it answers.",
    ),
    click.Option(
        ["--llm-timeout"],
        type=click.IntRange(1, LONGEST_TIMEOUT),
        default=Endpoint.timeout,
        show_default=True,
        metavar="N",
        help="Seconds to wait for an answer.",
    ),
)
reasoner_options = bundle("endpoint", _chosen, *OPTIONS)
typed_reasoner_options = bundle("endpoint", _chosen_if_typed, *OPTIONS)
"""The same flags for a command that asks the model only if `--reasoner llm` is on its command line."""
