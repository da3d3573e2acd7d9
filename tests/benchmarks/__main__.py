"""Measure Letopis beside its peers on a copy of one project: python -m tests.benchmarks FOLDER [SECTION...]"""

import argparse
import tempfile
from pathlib import Path

from tests.benchmarks import (
    branches,
    checking,
    console,
    converting,
    crowd,
    editing,
    event_log,
    form_pictures,
    form_writing,
    formatting,
    forms,
    history,
    indexing,
    intelligence,
    language_server,
    merging,
    navigating,
    reading,
    recreate_with_tools,
    renaming,
    replaying,
    round_trips,
    schemas,
    survey,
    templates,
)
from tests.benchmarks.bench import Bench
from tests.benchmarks.corpus import Corpus

# In this order: the last ones change the copy's index and files.
SECTIONS = {
    "navigating": navigating.run,
    "reading": reading.run,
    "intelligence": intelligence.run,
    "accuracy": intelligence.run_accuracy,
    "first-use": history.run_first_use,  # only when named: it would warm the next one
    "history": history.run,
    "formatting": formatting.run,
    "language-server": language_server.run,
    "console": console.run,
    "form-pictures": form_pictures.run,
    "templates": templates.run,
    "converting": converting.run,
    "event-log": event_log.run,
    "form-writing": form_writing.run,
    "recreating": recreate_with_tools.run,
    "round-trips": round_trips.run,
    "editing": editing.run,
    "forms": forms.run,
    "schemas": schemas.run,
    "checking": checking.run,
    "survey": survey.run,
    "branches": branches.run,
    "crowd": crowd.run,
    "renaming": renaming.run,
    "merging": merging.run,
    "replaying": replaying.run,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("folder", type=Path, help="a configuration's folder")
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; indexing always runs")
    parser.add_argument("--rlm", type=Path, help="the folder of rlm-tools-bsl's programs")
    parser.add_argument("--in-place", action="store_true", help="use the folder itself, and leave its files changed")
    options = parser.parse_args()
    if unknown := set(options.sections) - SECTIONS.keys():
        parser.error(f"unknown sections: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory(prefix="letopis-benchmark-") as scratch:
        corpus = Corpus(options.folder.resolve(), None if options.in_place else Path(scratch, "corpus"))
        with Bench(corpus, Path(scratch), options.rlm) as bench:
            indexing.run(bench)
            for name, run in SECTIONS.items():
                if name in (options.sections or SECTIONS.keys() - {"first-use"}):
                    run(bench)


if __name__ == "__main__":
    main()
