"""The admin's faults that lie between the browser and the server."""

import re
from dataclasses import replace
from html import unescape
from urllib.parse import parse_qsl, urlencode

from live_apps.faults import Forward, Memory, Request, Response

USERS = "/admin/auth/user/"
GROUPS = "/admin/auth/group/"
SITE_FORM = re.compile(r"/admin/sites/site/\d+/change/")
GROUP_DELETION = re.compile(rf"{GROUPS}(\d+)/delete/")
GROUP_ROW = re.compile(r'name="_selected_action" value="(\d+)"')
NAME_FIELD = re.compile(r'name="name" value="([^"]*)"')
USER_COUNT = re.compile(r"^\d+ users?$", re.MULTILINE)
NEWEST_ID = "id__lte"


def lose_site_name(request: Request, forward: Forward, _memory: Memory) -> Response:
    """A change to a site is saved with the display name that it had before."""
    if request.method != "POST" or not SITE_FORM.fullmatch(request.path):
        return forward(request)
    old = NAME_FIELD.search(_page(request.path, request, forward))
    if old is None:
        return forward(request)
    return forward(request.with_form((dict(request.form) | {"name": unescape(old[1])}).items()))


def delete_next_group(request: Request, forward: Forward, _memory: Memory) -> Response:
    """Deleting a group from its own page deletes the next one in the list."""
    asked = GROUP_DELETION.fullmatch(request.path)
    if request.method != "POST" or asked is None:
        return forward(request)
    listed = GROUP_ROW.findall(_page(GROUPS, request, forward))
    following = dict(zip(listed, listed[1:] + listed[:1], strict=True))
    return forward(replace(request, path=f"{GROUPS}{following.get(asked[1], asked[1])}/delete/"))


def keep_user_count(request: Request, forward: Forward, memory: Memory) -> Response:
    """The count under the whole list of users is worked out once."""
    response = forward(request)
    if request.path != USERS or request.query:
        return response
    count = USER_COUNT.search(response.text)
    if count is None:
        return response
    return response.with_text(USER_COUNT.sub(memory.setdefault("count", count[0]), response.text))


def miss_new_groups(request: Request, forward: Forward, memory: Memory) -> Response:
    """The search of groups has an index that is built once, so it misses those added later."""
    if not request.path.startswith(GROUPS):
        return forward(request)
    if "newest" not in memory and (listed := GROUP_ROW.findall(_page(GROUPS, request, forward))):
        memory["newest"] = max(map(int, listed))
    # The admin copies every filter into its links, so ours comes back with later requests.
    query = [(name, value) for name, value in parse_qsl(request.query) if name != NEWEST_ID]
    if "q" in dict(query):
        query.append((NEWEST_ID, str(memory.get("newest", 0))))
    return forward(replace(request, query=urlencode(query)))


def _page(path: str, request: Request, forward: Forward) -> str:
    """Another page, as the request's user would get it."""
    return forward(
        Request([(name, request.header(name)) for name in ("Host", "Cookie")], b"", "GET", path)
    ).text
