import pytest

from api.arguments import Arguments, Limit, Names, parse_arguments
from api.cli.calling import parse_pairs
from indexer.errors import RequestError


class Example(Arguments):
    names: Names
    dry_run: bool = False
    limit: Limit = 100


@pytest.mark.parametrize("names", [["А", "Б"], '["А", "Б"]', "А, Б,"])
def test_a_list_may_come_as_a_string(names):
    assert parse_arguments(Example, {"names": names})[0].names == ["А", "Б"]


@pytest.mark.parametrize(("given", "limit"), [("7", 7), (7.0, 7), (0, 1), (10**30, 1000), (None, 100), ("", 100)])
def test_a_number_is_read_leniently_and_clamped(given, limit):
    assert parse_arguments(Example, {"names": "А", "limit": given})[0].limit == limit


def test_an_unknown_name_is_given_back():
    assert parse_arguments(Example, {"names": "А", "verbose": True})[1] == ["verbose"]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"dry_run": True}, "Did you mean 'dryRun'"),
        ({"DryRun": True}, "Did you mean 'dryRun'"),
        ({"names": []}, "names is required"),
        ({"names": "[А"}, r"Invalid names '\[А'"),
        ({"names": ["\ud800"]}, "half a surrogate pair"),
        ({"limit": 1.5}, "Invalid limit '1.5'"),
    ],
)
def test_a_refusal_names_the_value(given, expected):
    with pytest.raises(RequestError, match=expected):
        parse_arguments(Example, {"names": "А"} | given)


def test_pairs_from_a_shell():
    pairs = ["query=А = Б", "limit:=5", "names=А", "names=Б", "mask="]
    assert parse_pairs(pairs) == {"query": "А = Б", "limit": 5, "names": ["А", "Б"], "mask": ""}


@pytest.mark.parametrize("pair", ["Товары", "=1", "limit:=пять"])
def test_a_bad_pair_is_named(pair):
    with pytest.raises(RequestError, match=f"'{pair}'.*name=value"):
        parse_pairs([pair])
