"""Which stories there are to tell about a collection, and how much each promises."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from aurora_tui.generate.lifecycle import item_stories, mark_stories
from aurora_tui.generate.lifecycle.agenda import Job
from aurora_tui.generate.lifecycle.collection import Collection
from aurora_tui.generate.lifecycle.pilot import Steps
from aurora_tui.generate.lifecycle.places import Place
from aurora_tui.generate.lifecycle.selectors import number_selectors
from aurora_tui.generate.lifecycle.stage import Kind, Stage


def stories_of(stage: Stage, items: Collection) -> Iterator[Job]:
    """The stories of a collection that has just been found."""

    def job(
        kind: Kind, goal: str, promise: float, story: Callable[[Stage, Collection], Iterable[Job] | None]
    ) -> Job:
        return Job(kind, goal, items.place, promise, partial(story, stage, items))

    yield job("create", f"Add {items.one}", 1.0, item_stories.story_of_creating)
    yield job("delete", f"Delete {items.one}", 0.9, item_stories.story_of_deleting)
    if items.form:
        yield job("edit", f"Change {items.one}", 0.95, item_stories.story_of_editing)
    else:
        yield job("total", "Change a quantity", 0.9, item_stories.story_of_quantity)
    for label in items.buttons:
        yield job(
            "mark", f"{label} for {items.one}", 0.75, partial(mark_stories.story_of_button, label=label)
        )
    if items.form and items.has_ticks:
        yield job("mark", f"Tick {items.one}", 0.7, _tick)


def stories_of_further_list(stage: Stage, items: Collection) -> Iterator[Job]:
    """The stories of another page that lists known items. Only it may have their controls."""
    first, place = items.first, items.place
    assert first

    def tell(story: Callable[[Stage, Collection], None], known_way: Callable[[], Steps]) -> None:
        told = len(stage.drafts)
        if not known_way():
            story(stage, items)
        # A history rightly goes on showing an old name.
        stage.drafts[told:] = [each for each in stage.drafts[told:] if not each.doubt]

    edit = partial(tell, item_stories.story_of_editing, lambda: first.edit)
    delete = partial(tell, item_stories.story_of_deleting, lambda: first.delete)
    creating = partial(item_stories.story_of_creating, stage, items)
    yield Job("create", f"Find {items.one} in {place.name}", place, 0.8, creating)
    if items.is_linked:
        yield Job("edit", f"Change {items.one}", place, 0.7, edit)
        yield Job("delete", f"Delete {items.one}", place, 0.65, delete)


def story_of_total(stage: Stage, items: Collection, page: Place) -> Job | None:
    """The story of a total on another page, if the page has one and the items have an amount."""
    if page is items.place or not (items.form and items.form.number):
        return None
    numbers = [each for screen in page.latest for each in number_selectors(screen, stage.pilot.typed)]
    if not (numbers and any(stage.hints_at(str(text), "total") for text in (page.name, *numbers))):
        return None
    # It comes late, so that the links between the pages are known by then.
    story = partial(item_stories.story_of_total, stage, items, page)
    return Job("total", f"Follow {items.one} into {page.name}", items.place, 0.6, story)


def _tick(stage: Stage, items: Collection) -> list[Job]:
    """Tell the story of a tick, and return those of the views and buttons that go by ticks."""
    marks, place = mark_stories.marks_of(stage, items), items.place
    jobs = [
        Job(
            "filter",
            f"Show {view.label}",
            place,
            0.85,
            partial(mark_stories.story_of_view, stage, marks, view),
        )
        for view in marks.views
    ]
    for view in marks.views[:1]:
        story = partial(mark_stories.story_of_deleting_in_view, stage, marks, view)
        jobs.append(Job("delete", f"Delete {items.one} under {view.label}", place, 0.8, story))
    return [
        *jobs,
        Job("mark", "Tick all", place, 0.7, partial(mark_stories.story_of_ticking_all, stage, marks)),
        Job(
            "delete",
            "Clear the ticked items",
            place,
            0.8,
            partial(mark_stories.story_of_clearing, stage, marks),
        ),
    ]
