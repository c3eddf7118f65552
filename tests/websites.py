"""A web server on loopback whose pages each test writes, and a skip for computers with no browser."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from aurora_tui.virtual.browser.chromium import MissingPieceError, find_browser

ADDING = """
title = "Add counts one more"
required = true
precondition.holds = ['#add-one']
interaction.steps = ['let before = number in #total', 'tap #add-one']
postcondition.holds = ['number in #total == $before + 1']
"""


def counter(step):
    """A page on which `ADDING` holds if the step is 1."""
    add = f"total.textContent = Number(total.textContent) + {step}"
    return f"<h1>Till</h1><p id=total>0</p><button id=add-one onclick='{add}'>Add</button>"


def browser_or_skip():
    try:
        return find_browser()
    except MissingPieceError as missing:
        pytest.skip(str(missing))


class Website(ThreadingHTTPServer):
    """A page is HTML, or a function that returns a status, headers and HTML."""

    def __init__(self, pages=(), port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.pages = dict(pages)
        self.asked = []
        self.connections = 0
        self.origin = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def handle_error(self, request, client_address):
        """A browser hangs up whenever it likes."""

    def stop(self):
        self.shutdown()
        self.server_close()


@contextmanager
def website(pages=(), port=0):
    server = Website(pages, port)
    try:
        yield server
    finally:
        server.stop()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        self.server.asked.append(path)
        page = self.server.pages.get(path, lambda: (404, {}, "Not found"))
        status, headers, html = page() if callable(page) else (200, {}, page)
        self.send_response(status)
        for name, value in {"Content-Type": "text/html; charset=utf-8", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(html.encode())

    def log_message(self, *_):
        pass
