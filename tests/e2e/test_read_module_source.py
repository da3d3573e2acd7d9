import pytest

from tests.e2e.harness import source_of

MODULE = "CommonModules/СкладСервер/Module.bsl"


def read(sample, path=MODULE, **arguments):
    return source_of(sample.text("read_module_source", modulePath=path, **arguments))


def lines_on_disk(sample):
    return sample.module_file(MODULE).read_text(encoding="utf-8-sig").splitlines()


def test_following_the_pages_gives_the_file(sample):
    lines, header = [], {"nextStartLine": 1}
    while "nextStartLine" in header:
        header, page = read(sample, startLine=header["nextStartLine"], limit=47)
        assert (header["startLine"], header["endLine"]) == (len(lines) + 1, len(lines) + len(page))
        lines += page
    assert lines == lines_on_disk(sample)
    assert (header["startLine"], header["totalLines"]) == (142, 180)


def test_a_range_is_not_called_truncated_and_may_run_past_the_end(sample):
    header, lines = read(sample, startLine=30, endLine=45)
    assert lines == lines_on_disk(sample)[29:45]
    assert "truncated" not in header
    assert read(sample, startLine=180, endLine=10**30)[1] == ["#КонецОбласти"]


def test_takes_the_path_as_the_disk_git_or_get_markers_spells_it(sample):
    file = sample.module_file(MODULE)
    from_top = file.relative_to(sample.root).as_posix()
    for path in (str(file), from_top, from_top.replace("/", "\\"), f"src/{MODULE}", f"/Склад/{MODULE}", MODULE.upper()):
        assert read(sample, path, limit=1)[0]["module"] == MODULE


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-16", "\r\n"), ("cp1251", "\r\n"), ("utf-8-sig", "\n")])
def test_text_and_hash_are_the_same_in_any_encoding(sample, encoding, line_end):
    before = read(sample)
    sample.save(MODULE, "".join(line + line_end for line in lines_on_disk(sample)).encode(encoding))
    assert read(sample) == before


def test_code_cannot_close_its_own_fence(edt):
    lines = ["// ````", "```", "---", "# Заголовок"]
    edt.save(MODULE, "\n".join(lines))
    assert read(edt)[1] == lines


def test_very_long_lines_end_a_page_early(edt):
    edt.save(MODULE, f"// {'длинно ' * 20_000}\n" * 5)
    header, lines = read(edt)
    assert (len(lines), header["nextStartLine"]) == (2, 3)


def test_an_empty_module_has_no_lines(sample):
    sample.save(MODULE, "")
    header, lines = read(sample)
    assert (header["totalLines"], "".join(lines)) == (0, "")


def test_a_bad_range_names_the_good_one(edt):
    assert edt.error("read_module_source", modulePath=MODULE, startLine=181).endswith("Pass 1 to 180.")
    assert edt.error("read_module_source", modulePath=MODULE, startLine=9, endLine=8).endswith("Pass 9 to 180.")


def test_a_protected_module_is_named_as_such(sample):
    sample.protect(MODULE)
    assert "protected (binary) module" in sample.error("read_module_source", modulePath=MODULE)


def test_reads_nothing_but_the_projects_modules(sample):
    (sample.root / "Чужой.bsl").write_text("// чужой", encoding="utf-8")
    descriptor = sample.descriptor_file("Catalogs/Товары")
    for path in ("../Чужой.bsl", "../../Чужой.bsl", sample.root / "Чужой.bsl", descriptor, "/", " ", "а/" * 100_000):
        assert sample.error("read_module_source", modulePath=str(path)).startswith("File not found")
