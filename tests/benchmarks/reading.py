"""Searching, reading, and how soon a save shows."""

import statistics
import time

from tests.benchmarks.bench import RUNS, median_ms, output_of, report, timed_ms, total_of
from tests.e2e.harness import connect


def run(bench):
    _search(bench)
    corpus = bench.corpus
    path = corpus.module_of(10_000)
    size = f"{corpus.modules[path][1]}-line module"
    report(f"Outline of a {size}", f"{bench.median('get_module_structure', modulePath=path):.1f} ms")
    method = corpus.middle_method(path)
    report(
        "A method's source in it", f"{bench.median('read_method_source', modulePath=path, methodName=method):.1f} ms"
    )
    for lines in (2000, 10_000):
        _save(bench, corpus.module_of(lines))


def _search(bench):
    times = []
    with connect(bench.server.url) as http:
        for query, is_regex in bench.corpus.queries():
            arguments = {"projectName": bench.corpus.name, "query": query, "isRegex": is_regex}
            times.append(_one_search(bench, http, arguments))
    stdio, over_http, ripgrep = (statistics.median(column) for column in zip(*times, strict=True))
    report(f"Search, median of {len(times)}", f"{stdio:.1f} ms; {over_http:.1f} over HTTP", f"ripgrep {ripgrep:.1f} ms")


def _one_search(bench, http, arguments):
    query, root = arguments["query"], bench.corpus.root
    command = ("rg", "-ic", "--no-ignore", "--no-filename", "-g", "*.bsl", *([] if arguments["isRegex"] else ["-F"]))
    counted = sum(map(int, output_of(*command, "-e", query, ".", cwd=root).split()))
    theirs = median_ms(lambda: output_of(*command, "-e", query, ".", cwd=root), 3)
    ours, over_http = (
        median_ms(lambda c=each: c.text("search_in_code", **arguments)) for each in (bench.session, http)
    )
    total = total_of(bench.session.text("search_in_code", **arguments))
    report(f"`{query.replace('|', '¦')}`", f"{ours:.1f} ms, {total} lines", f"{theirs:.1f} ms, {counted} lines")
    return ours, over_http, theirs


def _save(bench, path):
    """Each save changes one method, to a text that the index has never seen."""
    file, lines = bench.corpus.modules[path]
    first = file.read_bytes()
    at = first.index(b"\n\t", len(first) // 2) + 1
    times = []
    for number in range(RUNS):
        word = f"Saved{lines}x{number}x"
        file.write_bytes(first[:at] + f"\t// {word}\n".encode() + first[at:])
        milliseconds, reply = timed_ms(lambda word=word: bench.call("search_in_code", query=word))
        assert total_of(reply) == 1
        times.append(milliseconds)
        time.sleep(0.1)
    file.write_bytes(first)
    report(f"A save of a {lines}-line module, until a search shows it", f"{statistics.median(times):.0f} ms")
