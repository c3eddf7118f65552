"""The words on a box's frame."""

from textual.content import Content
from textual.widget import Widget


def entitle(box: Widget, title: Content | str | None = None, subtitle: Content | str | None = None) -> None:
    """Set a box's title or subtitle, if it differs.

    Textual draws the whole box again whenever either is set, even to what it was.
    """
    for name, words in (("border_title", title), ("border_subtitle", subtitle)):
        content = Content(words) if isinstance(words, str) else words
        if content is not None and (getattr(box, name) or "") != content.markup:
            setattr(box, name, content)
