"""The manual's links lead somewhere, and the files that the architecture page names exist."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md")), ROOT / "models" / "README.md"]
CODE_BLOCK = re.compile(r"^```.*?^```", re.DOTALL | re.MULTILINE)
LOCAL_LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")


def prose_of(page):
    return CODE_BLOCK.sub("", page.read_text("utf-8"))


def anchors_of(page):
    """The anchors that GitHub makes of a page's headings."""
    headings = re.findall(r"^#+ (.+)$", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    """The file and the anchor, which may be empty, of each link into the repository."""
    links = LOCAL_LINK.findall(prose_of(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in links]


def test_every_link_leads_to_a_file_and_a_heading():
    links = [(page.name, target, anchor) for page in PAGES for target, anchor in links_of(page)]
    assert any(anchor for _, _, anchor in links)
    broken = [
        (name, target.name, anchor)
        for name, target, anchor in links
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]
    assert broken == []


def test_the_readme_links_to_each_page():
    linked = {target.name for target, _ in links_of(ROOT / "README.md")}
    assert "tutorial.md" in linked
    assert {page.name for page in ROOT.glob("docs/*.md")} <= linked


def test_the_files_that_the_architecture_page_names_exist():
    paths = re.findall(r"`(\w[\w/]*(?:\.py|/))`", prose_of(ROOT / "docs" / "architecture.md"))
    assert "check/shrink.py" in paths
    missing = [
        path for path in paths if not any((root / path).exists() for root in (ROOT, ROOT / "aurora_tui"))
    ]
    assert missing == []
