"""The packed listing answers as a plain dictionary would."""

import random

from indexer.checks.listing import CheckedFile, Listing


def file_of(chance):
    owner = f"Catalog.Имя{chance.randrange(900)}" + chance.choice(["", ".Form.Форма"])
    role, nature = chance.choice([("module", "module"), ("rights", "xml"), ("rights", "binary")])
    return CheckedFile(f"{owner}/{role}", role, role, owner, None, chance.randrange(3), nature, 1, False)


def test_after_each_of_many_changes():
    chance, listing, by_path, before = random.Random(1), Listing(), {}, {}
    for count in (2000, 0, 1, 30, 300):
        files = [file_of(chance) for _ in range(count)]
        earlier, listing = listing, listing.changed(files)
        by_path |= {file.path: file for file in files}
        plain = {}
        for file in sorted(file for file in by_path.values() if file.nature != "binary"):
            plain[file.owner.lower()] = (*plain.get(file.owner.lower(), ()), file)
        assert (dict(listing), dict(listing.among(plain)), len(listing)) == (plain, plain, len(plain))
        assert {key for key in {*before, *plain, "", "catalog.имя"} if key in listing} == plain.keys()
        assert set(earlier.differing(listing)) == {key for key in before | plain if before.get(key) != plain.get(key)}
        assert dict(earlier) == before
        before = plain
