"""The very next call sees what reached the disk."""

import os
import shutil

from tests.e2e.harness import column, source_of
from tests.projects import commit_all, git

MODULE = "CommonModules/СкладСервер/Module.bsl"


def files_with(sample, word):
    text = sample.text("search_in_code", query=word, outputMode="files")
    return [] if "No matches found." in text else column(text, "File")


def test_each_of_several_saves_of_one_size(sample):
    for number in range(5):
        sample.save(MODULE, f"Процедура П{number}()\nКонецПроцедуры\n")
        assert column(sample.text("get_module_structure", modulePath=MODULE), "Name") == [f"П{number}"]


def test_an_editors_save_through_a_temporary_file(sample):
    file = sample.module_file(MODULE)
    file.with_suffix(".tmp").write_text("// Черновик", encoding="utf-8")
    os.replace(file.with_suffix(".tmp"), file)
    assert source_of(sample.text("read_module_source", modulePath=MODULE))[1] == ["// Черновик"]


def test_a_deleted_module_and_a_deleted_object(sample):
    assert files_with(sample, "валюту") == [MODULE]
    sample.module_file(MODULE).unlink()
    assert files_with(sample, "валюту") == []
    assert "File not found" in sample.error("read_module_source", modulePath=MODULE)
    sample.descriptor_file("Catalogs/Товары").unlink()
    shutil.rmtree(sample.sources / "Catalogs/Товары")
    assert column(sample.text("get_metadata_objects", metadataType="catalogs"), "Name") == ["Контрагенты", "Склады"]
    assert "No modules found." in sample.text("list_modules", metadataType="catalogs")


def test_a_renamed_folder_and_a_save_in_it(sample):
    renamed = "CommonModules/Учет/Module.bsl"
    (sample.sources / "CommonModules/СкладСервер").rename(sample.sources / "CommonModules/Учет")
    assert files_with(sample, "валюту") == [renamed]
    sample.save(renamed, "// Переехали")
    assert files_with(sample, "переехали") == [renamed]


def test_a_checkout_there_and_back(sample):
    added = "CommonModules/Новый/Module.bsl"
    git(sample.root, "checkout", "-q", "-b", "другая")
    sample.save(added, "// Считаем валюту")
    sample.module_file(MODULE).unlink()
    commit_all(sample.root)
    for branch, expected in [("main", MODULE), ("другая", added)] * 2:
        git(sample.root, "checkout", "-q", branch)
        assert files_with(sample, "валюту") == [expected]
