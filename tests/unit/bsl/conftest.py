import re

import pytest

from indexer.bsl.vocabulary import DIRECTIVES, INSTRUCTIONS, INTERCEPTIONS, KEYWORDS

RUSSIAN = KEYWORDS | DIRECTIVES | INTERCEPTIONS | INSTRUCTIONS


def to_russian(text):
    return re.sub(r"\w+", lambda word: RUSSIAN.get(word[0], word[0]), text)


@pytest.fixture(params=[str, to_russian], ids=["en", "ru"])
def spell(request):
    """Cases are written with English keywords and run in both languages."""
    return request.param
