"""Real merges replayed: the first parent is checked out, the second merged, and the commit that people made judges."""

import re
import statistics
from collections import Counter

from indexer.decoding import decode
from indexer.git.objects import list_tree, read_blobs
from indexer.metadata.layout import place_of
from tests.benchmarks.bench import output_of, report, timed_ms
from tests.e2e.harness import table_rows
from tests.projects import git

_MERGES = 20
_WITH_SHARED_FILES = 15  # of them, those in which both sides changed the same files
_SHOWN = 3
_OUTCOME = re.compile(r"Outcome:\*\* (.*)\.")
_GONE = "### Files that name what is gone"
_ID = re.compile(r'<id>\d+</id>|\bid="\d+"')


def run(bench):
    corpus = bench.corpus
    if not corpus.root.is_relative_to(bench.home.parent.resolve()):
        return report("Merges replayed", "none: they need a copy, as they check other commits out")
    merges = list(real_merges(corpus)) if corpus.top else []
    if not merges:
        return report("Merges replayed", "none: the history has no merge in which both sides changed the project")
    start = git(corpus.top, "rev-parse", "HEAD")
    git(corpus.root, "add", "-A", ".")  # the copy starts with no index, so a checkout would leave its files behind
    git(corpus.top, "checkout", "-q", "-f", merges[0][1])
    bench.start(destructive_consent="allow")
    results = [replay(bench, *merge) for merge in merges]
    git(corpus.top, "checkout", "-q", "-f", start)
    clean = [result for result in results if not result["conflicts"]]
    equal = sum(not result["differences"] for result in clean)
    report("Merges replayed", f"{len(results)}: {len(clean)} without a conflict, of which {equal} equal the commit")
    report("Merges with a conflict for git", sum(result["hard"] for result in results))
    report("Files that differ", dict(sum((result["differences"] for result in results), Counter())) or "none")
    return report("A merge, median", f"{statistics.median(result['seconds'] for result in results):.1f} s")


def real_merges(corpus):
    """The latest in which both sides changed the project: the commit, its parents and the files that both changed."""
    left = {True: _WITH_SHARED_FILES, False: _MERGES - _WITH_SHARED_FILES}
    for line in git(corpus.top, "rev-list", "--min-parents=2", "--max-parents=2", "--parents", "HEAD").splitlines():
        commit, first, second = line.split()
        bases = output_of("git", "merge-base", "--all", first, second, cwd=corpus.top).split()
        if len(bases) != 1 or bases[0] in (first, second):
            continue
        ours, theirs = (_changed(corpus, bases[0], side) for side in (first, second))
        shared = ours & theirs & _changed(corpus, first, second)
        if ours and theirs and left[bool(shared)]:
            left[bool(shared)] -= 1
            yield commit, first, second, shared
        if not any(left.values()):
            return


def replay(bench, commit, first, second, shared):
    corpus = bench.corpus
    git(corpus.top, "checkout", "-q", "-f", first)
    bench.call("merge_revision", otherRevision=second)  # the revisions are indexed on first use
    milliseconds, reply = timed_ms(lambda: bench.call("merge_revision", otherRevision=second, confirm=True, limit=1000))
    conflicts = table_rows(reply, "### Conflicts") if "### Conflicts" in reply else []
    git(corpus.root, "add", "-A", ".")
    paths = _changed(corpus, "--cached", commit)
    by_git, *unmerged = output_of(
        "git",
        "-c",
        "core.quotepath=false",
        "merge-tree",
        "--write-tree",
        "--name-only",
        "--no-messages",
        first,
        second,
        cwd=corpus.top,
    ).split("\n")[:-1]
    theirs, gits = (_texts(corpus, tree, paths) for tree in (commit, by_git))
    sorts = {}
    for path in sorted(paths):
        file = corpus.root / path
        ours = _text(file.read_bytes()) if file.exists() else None
        sorts[path] = _explained(path, ours, theirs.get(path), gits.get(path), conflicts)
        if sorts[path] == "other" and any(each.endswith(path) for each in unmerged):
            sorts[path] = "a conflict for git, settled otherwise by hand"
    git(corpus.top, "reset", "-q", "--hard")
    report(
        f"Merge {commit[:9]}",
        f"{len(shared)} files changed by both, {len(unmerged)} in conflict for git; "
        f"{_OUTCOME.search(reply)[1]}; {dict(Counter(sorts.values())) or 'equal'}",
        "; ".join([f"{path}: {sort}" for path, sort in sorts.items() if sort != "reported conflict"][:_SHOWN]),
    )
    if _GONE in reply:
        rows = table_rows(reply, _GONE)
        report(
            "Files that name what is gone", len(rows), "; ".join(f"{r['File']}: {r['Names']}" for r in rows[:_SHOWN])
        )
    differences = Counter(sorts.values())
    return {"conflicts": conflicts, "differences": differences, "hard": bool(unmerged), "seconds": milliseconds / 1000}


def _explained(path, ours, theirs, by_git, conflicts):
    if any(
        row["File"] == path or (not row["File"] and f"/{row['Object'].split('.')[-1]}/" in path) for row in conflicts
    ):
        return "reported conflict"
    if ours == theirs:
        return "line ends or BOM"
    if ours == by_git:
        return "same as git, then edited by hand"
    if ours and theirs and _ID.sub("", ours) == _ID.sub("", theirs):
        return "form ids"
    if ours and theirs and _lines(ours) == _lines(theirs):
        return "order or blank lines"
    return "other"


def _changed(corpus, *sides):
    paths = git(corpus.root, "diff", "--name-only", "--no-renames", "--relative", "-z", *sides).split("\0")
    return {path for path in paths if path and place_of(corpus.layout, path)}


def _texts(corpus, tree, paths):
    files = list_tree(corpus.top, tree, "/".join(corpus.root.relative_to(corpus.top).parts)).files if paths else {}
    blobs = read_blobs(corpus.top, {files[path] for path in paths & files.keys()})
    return {path: _text(blobs[files[path]]) for path in paths & files.keys()}


def _text(data):
    decoded = decode(data)
    return decoded.text if decoded else data.hex()


def _lines(text):
    return Counter(filter(None, map(str.strip, _ID.sub("", text).split("\n"))))
