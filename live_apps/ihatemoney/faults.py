"""Faults for I Hate Money."""

import re
from dataclasses import replace
from html import unescape
from itertools import pairwise
from urllib.parse import parse_qsl

from live_apps.faults import Forward, Memory, Request, Response

BILL_ROW = re.compile(r"<tr owers=.*?</tr>", re.DOTALL)
CELL = re.compile(r"<td\b[^>]*>(.*?)</td>", re.DOTALL)
DESCRIPTION_FIELD = re.compile(r'<input [^>]*name="what"[^>]*value="([^"]*)"')
STATISTICS = re.compile(r'<table id="bill_table".*<table id="monthly_stats".*?</table>', re.DOTALL)


def keep_old_description(request: Request, forward: Forward, _memory: Memory) -> Response:
    """An edit of a bill saves everything but its description."""
    if request.method != "POST" or not re.fullmatch(r"/[^/]+/edit/\d+", request.path):
        return forward(request)
    old = DESCRIPTION_FIELD.search(forward(_get(request, request.path)).text)
    if not old:
        return forward(request)
    fields = [(name, unescape(old[1]) if name == "what" else value) for name, value in request.form]
    return forward(request.with_form(fields))


def delete_next_bill(request: Request, forward: Forward, _memory: Memory) -> Response:
    """Deleting a bill deletes the one below it, if there is one."""
    target = re.fullmatch(r"(/[^/]+/)delete/\d+", request.path)
    if request.method != "POST" or not target:
        return forward(request)
    listed = re.findall(r'action="(/[^/"]+/delete/\d+)"', forward(_get(request, target[1])).text)
    below = dict(pairwise(listed))
    return forward(replace(request, path=below.get(request.path, request.path)))


def cache_statistics(request: Request, forward: Forward, memory: Memory) -> Response:
    """A project's statistics stay as they were when first shown."""
    response = forward(request)
    if not request.path.endswith("/statistics"):
        return response
    return response.with_text(
        STATISTICS.sub(lambda tables: memory.setdefault(request.path, tables[0]), response.text)
    )


def search_from_start(request: Request, forward: Forward, _memory: Memory) -> Response:
    """Search finds only the bills whose description starts with the text."""
    response = forward(request)
    sought = dict(parse_qsl(request.query)).get("search", "").strip().lower()
    if not (sought and response.is_page):
        return response

    def keep_or_drop(row: re.Match[str]) -> str:
        _date, _payer, description, *_ = CELL.findall(row[0])
        return row[0] if unescape(description).lower().startswith(sought) else ""

    return response.with_text(BILL_ROW.sub(keep_or_drop, response.text))


def forget_language(request: Request, forward: Forward, _memory: Memory) -> Response:
    """The language goes back to English whenever the app is opened afresh."""
    if request.path != "/" or request.header("Referer") or not request.header("Cookie"):
        return forward(request)
    cookie = forward(_get(request, "/lang/en")).header("Set-Cookie")
    headers = [(name, value) for name, value in request.headers if name.lower() != "cookie"]
    response = forward(replace(request, headers=[*headers, ("Cookie", cookie.partition(";")[0])]))
    # Our cookie goes first, so that a newer cookie from the page itself wins.
    return replace(response, headers=[("Set-Cookie", cookie), *response.headers])


def _get(request: Request, path: str) -> Request:
    """A request for another page, by the same user."""
    return replace(request, method="GET", path=path, query="", body=b"")
