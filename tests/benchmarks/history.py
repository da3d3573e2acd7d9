"""Indexing all of history, reading at a revision, and questions beside git's own commands."""

import re
import time

from tests.benchmarks.bench import median_ms, output_of, report, timed_ms, total_of


def run(bench):
    corpus = bench.corpus
    if corpus.top is None:
        return
    bench.start(history_days=None)
    began = time.perf_counter()
    while not (done := _progress(bench)) or not 0 < done["commitsKnown"] == done["commitsIndexed"]:
        time.sleep(1)
    seconds = time.perf_counter() - began
    report(f"All {done['commitsKnown']} commits indexed", f"{seconds:.0f} s, {bench.database_megabytes()} MB in all")
    time.sleep(15)  # statistics and caches are made after the last step
    run_first_use(bench, "after that")
    _reads(bench)
    _searches(bench)
    for lines in (500, 2000, 10_000):
        _method(bench, corpus.module_of(lines))


def run_first_use(bench, when="with no history indexed"):
    milliseconds, _ = timed_ms(lambda: bench.call("list_modules", revision="HEAD~20", limit=1))
    report(f"First use of HEAD~20, {when}", f"{milliseconds / 1000:.2f} s")


def _progress(bench):
    [project] = bench.session.json("get_server_status")["projects"]
    assert "failure" not in project.get("history", {}), project
    return project.get("history")


def _reads(bench):
    path = bench.corpus.module_of(2000)
    reads = {
        "search_in_code": {"query": bench.corpus.queries()[2][0]},
        "get_module_structure": {"modulePath": path},
        "get_metadata_objects": {},
    }
    for tool, arguments in reads.items():
        past, now = bench.median(tool, **arguments, revision="HEAD~20"), bench.median(tool, **arguments)
        report(f"{tool} at HEAD~20", f"{past:.1f} ms", f"working tree {now:.1f} ms")


def _searches(bench):
    root = bench.corpus.root
    for query in bench.corpus.ranked(r"[^\W\d]\w{6,}", (10, 100, 1000, 5000)):
        command = ("git", "log", "--format=%h", f"-S{query}", "--", "*.bsl")
        theirs, commits = timed_ms(lambda command=command: output_of(*command, cwd=root))
        arguments = {"query": query, "caseSensitive": True}
        ours = f"{bench.median('search_history', **arguments):.1f} ms"
        found = total_of(bench.call("search_history", **arguments))
        report(f"search_history {query}", f"{ours}, {found} commits", f"log -S {theirs:.0f} ms, {len(commits.split())}")


def _method(bench, path):
    corpus = bench.corpus
    arguments = {"modulePath": path, "methodName": corpus.middle_method(path)}
    source = bench.call("read_method_source", **arguments, revision="HEAD")
    first, last = (re.search(rf"{name}: (\d+)", source)[1] for name in ("startLine", "endLine"))
    span = f"-L{first},{last}:{corpus.relative(corpus.modules[path][0])}"
    theirs = median_ms(lambda: output_of("git", "log", span, cwd=corpus.root), 3)
    ours = bench.median("get_history", **arguments, includeDiff=True)
    report(
        f"History of a method in a {corpus.modules[path][1]}-line module", f"{ours:.1f} ms", f"log -L {theirs:.0f} ms"
    )
