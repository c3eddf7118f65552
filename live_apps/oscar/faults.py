"""The shop's faults."""

import json
import re
from dataclasses import replace
from html import escape, unescape
from urllib.parse import parse_qsl, urlencode

from live_apps.faults import Forward, Memory, Request, Response

BASKET = "/basket/"
PROFILE_FORM = "/accounts/profile/edit/"
LAST_NAME = re.compile(r'name="last_name" value="([^"]*)"')
REMOVAL = re.compile(r"form-(\d+)-DELETE")
TOTALS = re.compile(r'<div id="basket_totals".*?</table>', re.DOTALL)
PRODUCT = re.compile(r'<article class="product_pod.*?</article>', re.DOTALL)
PRICE = re.compile(r"£([\d.,]+)")
NO_SUCH_WORD = "zzqxzzqx"


def lose_last_name(request: Request, forward: Forward, _memory: Memory) -> Response:
    """The profile is saved with the last name that it had before."""
    if (request.method, request.path) != ("POST", PROFILE_FORM):
        return forward(request)
    old = LAST_NAME.search(forward(replace(request, method="GET", body=b"")).text)
    return forward(
        request.with_form((dict(request.form) | {"last_name": unescape(old[1]) if old else ""}).items())
    )


def remove_next_line(request: Request, forward: Forward, _memory: Memory) -> Response:
    """The Remove button of a basket's line takes out the following line."""
    if (request.method, request.path) != ("POST", BASKET):
        return forward(request)
    lines = int(dict(request.form).get("form-INITIAL_FORMS", 1))
    return forward(
        request.with_text(REMOVAL.sub(lambda line: f"form-{(int(line[1]) + 1) % lines}-DELETE", request.text))
    )


def keep_totals(request: Request, forward: Forward, memory: Memory) -> Response:
    """When the basket is updated in place, its totals stay as they were when the page was opened."""
    response = forward(request)
    if request.path != BASKET:
        return response
    if response.is_page:
        memory["totals"] = TOTALS.search(response.text)
    elif old := memory.get("totals"):
        update = json.loads(response.body)
        update["content_html"] = TOTALS.sub(lambda _: old[0], update["content_html"])
        return response.with_text(json.dumps(update))
    return response


def miss_capitals(request: Request, forward: Forward, _memory: Memory) -> Response:
    """A search with a capital letter finds nothing, as if only the index were in small letters."""
    query = dict(parse_qsl(request.query))
    words = query.get("q", "")
    if request.path != "/search/" or words == words.lower():
        return forward(request)
    response = forward(replace(request, query=urlencode(query | {"q": NO_SUCH_WORD})))
    return response.with_text(response.text.replace(NO_SUCH_WORD, escape(words)))


def sort_prices_as_text(request: Request, forward: Forward, _memory: Memory) -> Response:
    """Prices are compared as text, so £120.00 comes before £8.50."""
    response = forward(request)
    order = dict(parse_qsl(request.query)).get("sort_by")
    if order not in {"price-asc", "price-desc"}:
        return response
    products = iter(sorted(PRODUCT.findall(response.text), key=PRICE.findall, reverse=order == "price-desc"))
    return response.with_text(PRODUCT.sub(lambda _: next(products), response.text))
