"""The fault for TiddlyWiki that lies between the page and its server."""

from urllib.parse import quote, unquote

from live_apps.faults import Forward, Memory, Request, Response

SUBTITLE = "$:/SiteSubtitle"


def forget_subtitle(request: Request, forward: Forward, _memory: Memory) -> Response:
    """The server says that it has saved the wiki's subtitle, but has not."""
    if request.method == "PUT" and unquote(request.path).endswith(f"/tiddlers/{SUBTITLE}"):
        title = quote(SUBTITLE, safe="")
        return Response([("Etag", f'"default/{title}/0:"')], b"", 204)
    return forward(request)
