"""How often search_symbols has a right method among its first five, and how long it takes."""

import statistics
import time
import tomllib
from pathlib import Path

from indexer.symbols.search import search_symbols

QUESTIONS = tomllib.loads(Path(__file__).with_name("questions.toml").read_text(encoding="utf-8"))

_FIRST = 5
_DEEPEST = 100


def measure(family, corpus):
    """`corpus` is ssl_3_1 or IRP. Times are this thread's CPU; the first search of a tree makes its index."""
    result = {"first_search_ms": _timed(family, "index")[1]}
    times = []
    for name, corpora in QUESTIONS.items():
        ranks = {}
        for question, answers in corpora[corpus].items():
            found, milliseconds = _timed(family, question)
            times.append(milliseconds)
            ranks[question] = next((at for at, each in enumerate(found, 1) if _is_right(each.entry, answers)), None)
        missed = {question: rank for question, rank in ranks.items() if rank is None or rank > _FIRST}
        result[name] = {"questions": len(ranks), "in_first_five": len(ranks) - len(missed), "missed": missed}
    return result | {"median_ms": statistics.median(times), "slowest_ms": max(times)}


def _timed(family, question):
    start = time.thread_time()
    found, _ = search_symbols(family, question, "all", _DEEPEST, 0)
    return found, round((time.thread_time() - start) * 1000, 1)


def _is_right(entry, answers):
    names = {f"{entry.holder.removeprefix('CommonModule.')}.{entry.name}", f"*.{entry.name}"}
    return entry.line is not None and not names.isdisjoint(answers)
