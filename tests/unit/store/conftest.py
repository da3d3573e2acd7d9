from contextlib import closing

import pytest

from store.database import Database


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as opened:
        yield opened
