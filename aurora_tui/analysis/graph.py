"""The search for shortest paths between pages, over whatever nodes and edges the caller has."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)
Edge = TypeVar("Edge")


def shortest_paths(
    start: Node, edges_from: Callable[[Node, tuple[Edge, ...]], Iterable[tuple[Edge, Node]]]
) -> Iterator[tuple[Node, tuple[Edge, ...]]]:
    """Each node that can be reached, with the edges of a shortest path to it, nearest first.

    The start comes first, with an empty path. `edges_from` is also given the path to its node.
    """
    waiting: deque[tuple[Node, tuple[Edge, ...]]] = deque([(start, ())])
    seen = {start}
    while waiting:
        node, path = waiting.popleft()
        yield node, path
        for edge, reached in edges_from(node, path):
            if reached not in seen:
                seen.add(reached)
                waiting.append((reached, (*path, edge)))
