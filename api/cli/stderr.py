"""Logging for the commands that run the indexer."""

import logging
import sys


class _Stderr:
    """Whatever sys.stderr is now: the progress bar replaces it, to keep lines above itself."""

    def write(self, text: str) -> None:
        sys.stderr.write(text)


def log_to_stderr() -> None:
    logging.basicConfig(stream=_Stderr(), format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    for package in ("api", "indexer", "store"):
        logging.getLogger(package).setLevel(logging.INFO)
