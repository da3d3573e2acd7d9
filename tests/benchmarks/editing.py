"""A method's edit, until the next read shows it."""

import statistics

from tests.benchmarks.bench import RUNS, report, timed_ms
from tests.e2e.harness import source_of


def run(bench):
    corpus = bench.corpus
    paths = [corpus.module_of(2000), corpus.module_of(10**7)]
    for support in corpus.root.glob("**/ParentConfigurations.bin"):
        method = {"modulePath": paths[0], "methodName": corpus.middle_method(paths[0])}
        source = _changed(bench, method, "locked")
        reply = bench.session.call("write_method_source", projectName=corpus.name, **method, source=source)
        report("A write under vendor support", reply.structured["error"] if reply.is_error else "allowed")
        support.unlink()
    for path in paths:
        method = {"modulePath": path, "methodName": corpus.middle_method(path)}
        times = [_edit(bench, method, f"Edited{number}x") for number in range(RUNS)]
        report(f"An edit in a {corpus.modules[path][1]}-line module, then a read", f"{statistics.median(times):.0f} ms")


def _changed(bench, method, word):
    _, lines = source_of(bench.call("read_method_source", **method))
    return "\n".join([*lines[:-1], f"\t// {word}", lines[-1]])


def _edit(bench, method, word):
    source = _changed(bench, method, word)

    def write_and_read():
        bench.call("write_method_source", **method, source=source)
        return bench.call("read_method_source", **method)

    milliseconds, reply = timed_ms(write_and_read)
    assert word in reply
    return milliseconds
