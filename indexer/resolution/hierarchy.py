"""Chains of calls, walked breadth first. Each method is listed once, so cycles end."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from indexer.resolution import calls, occurrences
from indexer.resolution.model import Method, Site
from indexer.resolution.occurrences import Occurrence
from indexer.resolution.resolver import Resolver
from indexer.uses import CALLS

Stop = Literal["depth-limit", "budget", "no-method", "recursive"]

_AT_ONCE = 100


class Edge(NamedTuple):
    site: Site
    line: int  # of the first call in a caller, or of a callee's declaration
    method: Method | None
    use: Occurrence


@dataclass
class Link:
    edge: Edge
    level: int
    via: int | None  # the number of the link that led here, from 1
    stop: Stop | None = None  # why it was not followed


@dataclass
class Hierarchy:
    links: list[Link] = field(default_factory=list)
    repeats: int = 0  # edges to a method that is listed already
    unfollowed: int = 0  # matches by name alone, or calls whose target is not known
    is_cut: bool = False


class Level(NamedTuple):
    edges: list[list[Edge]]  # of each method
    unfollowed: int


Step = Callable[[Resolver, Sequence[Method]], Level]


def walk(resolver: Resolver, root: Method, step: Step, depth: int, most: int) -> Hierarchy:
    """`step` is `up` or `down`. The walk ends at `most` links."""
    found = Hierarchy()
    seen: set[Hashable] = set()
    frontier: list[tuple[int | None, Method]] = [(None, root)]
    for level in range(1, depth + 1):
        parents, frontier = frontier, []
        edges = _edges(resolver, step, [method for _, method in parents], found)
        for at, ((via, _), its_edges) in enumerate(zip(parents, edges, strict=True)):
            for edge in its_edges:
                identity = edge.method.identity if edge.method else (edge.site, edge.use.file)
                if identity in seen or (identity == root.identity and edge.use.kind == "interception"):
                    found.repeats += 1
                    continue
                if len(found.links) == most:
                    return _cut(found, parents[at:] + frontier)
                seen.add(identity)
                stop = _stop(edge, root, level == depth)
                found.links.append(Link(edge, level, via, stop))
                if edge.method and stop is None:
                    frontier.append((len(found.links), edge.method))
        if not frontier:
            break
    return found


def _edges(resolver: Resolver, step: Step, methods: list[Method], found: Hierarchy) -> Iterator[list[Edge]]:
    """A few methods at a time, since the walk may end before it needs them all."""
    for start in range(0, len(methods), _AT_ONCE):
        edges, unfollowed = step(resolver, methods[start : start + _AT_ONCE])
        found.unfollowed += unfollowed
        yield from edges


def _stop(edge: Edge, root: Method, is_last_level: bool) -> Stop | None:
    if edge.method is None:
        return "no-method"
    if edge.method.identity == root.identity:
        return "recursive"
    return "depth-limit" if is_last_level else None


def _cut(found: Hierarchy, waiting: list[tuple[int | None, Method]]) -> Hierarchy:
    found.is_cut = True
    for number, _ in waiting:
        if number is not None:
            found.links[number - 1].stop = "budget"
    return found


def up(resolver: Resolver, methods: Sequence[Method]) -> Level:
    """To callers, and from an interceptor to the method that it runs with."""
    found = calls.callers_of(resolver, methods)
    holders = iter(occurrences.enclosing_methods(resolver, [use for each in found for use in each.sure]))
    edges = [[Edge(use.site, use.line, next(holders), use) for use in each.sure] for each in found]
    for its_edges, annotations in zip(edges, calls.intercepted_by(resolver, methods), strict=True):
        its_edges += [Edge(base.site, base.line, base, use) for use, base in annotations if base]
    return Level(edges, sum(len(each.possible) for each in found))


def down(resolver: Resolver, methods: Sequence[Method]) -> Level:
    """To the configuration's own methods that are called, and to interceptors."""
    found = occurrences.in_methods(resolver, methods, (*CALLS, "callback", "interception"))
    answers = iter(occurrences.resolved(resolver, [use for each in found for use in each]))
    edges, unknown = [], 0
    for its_uses, interceptors in zip(found, calls.interceptors_of(resolver, methods), strict=True):
        its_edges = [Edge(holder.site, holder.line, holder, use) for use, holder in interceptors]
        for _ in its_uses:
            use, resolution = next(answers)
            unknown += not resolution.meanings
            if use.kind != "interception" or use.detail == "Around":
                its_edges += [Edge(target.site, target.line, target, use) for target in resolution.methods]
        edges.append(its_edges)
    return Level(edges, unknown)
