"""The report in a real browser, opened from a file and under its own content security policy."""

import json
import shutil
import subprocess

import pytest
from lxml import html

from aurora_tui.check.bug import as_markdown
from aurora_tui.check.folder import bug_folder, load_bug
from aurora_tui.report.page import write_report
from tests.report.logs import HOSTILE, Log

BROWSER = next(filter(None, map(shutil.which, ("chromium", "google-chrome", "chrome", "msedge"))), None)
FLAGS = (
    *("--headless", "--no-sandbox", "--disable-gpu", "--allow-file-access-from-files"),
    *("--disable-background-networking", "--disable-component-update", "--no-first-run"),
    *("--host-resolver-rules=MAP * ~NOTFOUND", "--virtual-time-budget=5000", "--dump-dom"),
)
READER = """<!doctype html>
<iframe id="wide" src="report.html" width="1200" height="800"></iframe>
<iframe id="narrow" src="report.html" width="360" height="800"
  sandbox="allow-same-origin"></iframe>
<pre id="seen"></pre>
<script>
onload = () => {
  const result = {};
  for (const frame of [wide, narrow]) {
    const page = frame.contentDocument;
    page.querySelector(".zoom").click();
    result[frame.id] = {
      title: page.querySelector(".bug h3").innerText,
      spills: page.documentElement.scrollWidth > page.documentElement.clientWidth,
      copies: page.querySelector(".copy").checkVisibility(),
      enlarged: page.querySelector(":popover-open svg").clientHeight > 600,
    };
  }
  wide.contentWindow.navigator.clipboard.writeText = async (text) => (result.copied = text);
  wide.contentDocument.querySelector(".copy").click();
  seen.textContent = JSON.stringify(result);
};
</script>
"""


@pytest.mark.skipif(BROWSER is None, reason="needs Chromium, Chrome or Edge on the PATH")
def test_it_works_wide_with_scripts_and_narrow_without(workspace, tmp_path):
    log = Log(workspace).see("home", "cart").bug("adding", text=HOSTILE)
    write_report([log.folder], tmp_path / "report.html")
    (reader := tmp_path / "reader.html").write_text(READER)
    command = [BROWSER, *FLAGS, f"--user-data-dir={tmp_path / 'profile'}", reader.as_uri()]
    shown = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=300).stdout
    assert json.loads(html.fromstring(shown).get_element_by_id("seen").text) == {
        "wide": {"title": HOSTILE, "spills": False, "copies": True, "enlarged": True},
        "narrow": {"title": HOSTILE, "spills": False, "copies": False, "enlarged": True},
        "copied": as_markdown(load_bug(bug_folder(log.folder, "adding"))),
    }
