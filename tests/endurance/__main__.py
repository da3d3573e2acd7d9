"""Break a running Letopis and judge what is left: python -m tests.endurance [SCENARIO...]. For Linux."""

import argparse
import gc
import re
import shutil
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from random import Random

import psycopg

from store.cluster import private_cluster
from tests.conftest import Databases
from tests.endurance import disks, kills, races
from tests.endurance.oracle import Oracle
from tests.endurance.project import FORMATS, Project
from tests.endurance.rig import FaultError, Rig

# One round of each, and how many are run.
SCENARIOS = {
    "editing": (kills.while_editing, 120),
    "indexing": (kills.while_indexing, 60),
    "worker": (partial(kills.while_indexing, victim="worker"), 6),
    "migrating": (kills.while_migrating, 20),
    "project-disk": (disks.under_the_project, 6),
    "database-disk": (disks.under_the_database, 4),
    "overflow": (races.overflow, 2),
    "checkout": (races.checkout, 16),
}
# A fault of planted.py, the scenario that must find it, and what the oracle must say.
PLANTED = [
    ("take_nothing_back", "editing", "files are torn|log says otherwise"),
    ("miss_an_overflow", "overflow", "The kept bytes differ from the disk"),
    ("lose_a_row", "indexing", "differs from a fresh index"),
]


@contextmanager
def new_rig(folder, scenario, form, random, planted, is_quick):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=folder)))
        sizes = {"project-disk": 16, "database-disk": 256}
        disk = stack.enter_context(disks.small_disk(folder / "disk", sizes[scenario])) if scenario in sizes else None
        project = Project((disk if scenario == "project-disk" else folder) / "проект", form, random)
        home = (disk if scenario == "database-disk" else folder) / "home"
        yield stack.enter_context(Rig(home, project, folder / "server.log", planted, check_writes=not is_quick))


def play(oracle, folder, scenario, rounds, seed, planted=None):
    """Yields what each round met, or its fault. Half are in each format, and a fault ends its server."""
    numbers = list(range(rounds))
    while numbers:
        form = FORMATS[2 * numbers[0] // rounds]
        random = Random(f"{seed} {scenario} {numbers[0]}")
        with new_rig(folder, scenario, form, random, planted, oracle.is_quick) as rig:
            oracle.wait_for_answers(rig.start())
            while numbers and form == FORMATS[2 * numbers[0] // rounds]:
                number = numbers.pop(0)
                try:
                    met = SCENARIOS[scenario][0](rig, oracle, Random(f"{seed} {scenario} round {number}"))
                except FaultError as fault:
                    kept = shutil.copy(rig.log, folder.parent / f"letopis-endurance-{scenario}-{number}.log")
                    yield FaultError(f"{scenario}, round {number} ({form}; the log is {kept}): {fault}")
                    break
                yield met


def run(oracle, folder, scenario, rounds, seed, is_verbose):
    tally, faults = Counter(), 0
    for met in play(oracle, folder, scenario, rounds, seed):
        if isinstance(met, FaultError):
            faults += 1
            print(f"FAULT: {met}", flush=True)
        else:
            tally.update(met)
            if is_verbose:
                print(f"{time.strftime('%X')} {scenario}: {', '.join(met)}", flush=True)
    counts = ", ".join(f"{what} {times}" for what, times in sorted(tally.items()))
    print(f"{scenario}: {rounds} rounds, {faults} faults. {counts}", flush=True)
    return not faults


def find_planted(oracle, folder, seed):
    found = []
    for planted, scenario, expected in PLANTED:
        with closing(play(oracle, folder, scenario, 40, seed, planted)) as rounds:
            fault = next((met for met in rounds if isinstance(met, FaultError)), "nothing was found")
        found.append(re.search(expected, str(fault)))
        print(f"{planted}: {'found' if found[-1] else 'MISSED'}. {str(fault).splitlines()[0][:200]}", flush=True)
    return all(found)


def main():
    names = [*SCENARIOS, "planted"]
    parser = argparse.ArgumentParser(prog="python -m tests.endurance", description=__doc__)
    parser.add_argument("scenarios", nargs="*", help=f"any of {', '.join(names)}, or NAME=ROUNDS; by default all")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="print each round")
    parser.add_argument("--quick", action="store_true", help="run the checks and SQL only in each tenth round")
    given = parser.parse_args()
    chosen = dict(each.partition("=")[::2] for each in given.scenarios or names)
    if wrong := [name for name, rounds in chosen.items() if name not in names or not (rounds or "0").isdecimal()]:
        parser.error(f"cannot run {wrong[0]}. Choose from {', '.join(names)}, with a number after any =")
    gc.set_threshold(50_000)
    with (
        tempfile.TemporaryDirectory(prefix="letopis-endurance-") as name,
        private_cluster(folder := Path(name).resolve()) as url,
        psycopg.connect(url, autocommit=True) as connection,
    ):
        oracle = Oracle(Databases(url, connection), folder, given.quick)
        passed = [
            find_planted(oracle, folder, given.seed)
            if scenario == "planted"
            else run(oracle, folder, scenario, int(rounds or SCENARIOS[scenario][1]), given.seed, given.verbose)
            for scenario, rounds in chosen.items()
        ]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
