"""The same changes to the sample in either format, for the tools that compare revisions."""

import re

from tests.projects import commit_all, git

MODULE = "CommonModules/СкладКлиентСервер/Module.bsl"

_FILES = {
    "catalog": ("Catalogs/Товары/Товары.mdo", "Catalogs/Товары.xml"),
    "form": ("Catalogs/Товары/Forms/ФормаЭлемента/Form.form", "Catalogs/Товары/Forms/ФормаЭлемента/Ext/Form.xml"),
    "rights": ("Roles/Кладовщик/Rights.rights", "Roles/Кладовщик/Ext/Rights.xml"),
    "support": ("Configuration/ParentConfigurations.bin", "Ext/ParentConfigurations.bin"),
    "schema": (
        "Reports/ОстаткиНаСкладах/Templates/ОсновнаяСхемаКомпоновкиДанных/Template.dcs",
        "Reports/ОстаткиНаСкладах/Templates/ОсновнаяСхемаКомпоновкиДанных/Ext/Template.xml",
    ),
}


def file_of(sample, name):
    return sample.sources / _FILES[name][sample.format == "designer"] if name in _FILES else sample.module_file(name)


def change(sample, name, old, new):
    """Replace the first occurrence."""
    file = file_of(sample, name)
    assert old.encode() in file.read_bytes()
    file.write_bytes(file.read_bytes().replace(old.encode(), new.encode(), 1))


def rename_object(sample, folder, old, new):
    """Its files and its own name, and nothing that refers to it."""
    kind = sample.sources / folder
    if (kind / old).exists():
        (kind / old).rename(kind / new)
    descriptor = kind / new / f"{old}.mdo" if sample.format == "edt" else kind / f"{old}.xml"
    descriptor = descriptor.rename(descriptor.with_stem(new))
    descriptor.write_bytes(descriptor.read_bytes().replace(f"ame>{old}<".encode(), f"ame>{new}<".encode(), 1))


def diverge(sample):
    """A vendor's release on the branch `vendor`, and uncommitted work of our own."""
    git(sample.root, "checkout", "-q", "-b", "vendor")
    change(sample, MODULE, "Цена, 2)", "Цена, 3)")
    change(sample, MODULE, "<> 13", "<> 14")
    change(sample, MODULE, "Отказ = Истина;", "Отказ = Да();")
    change(sample, "catalog", "ength>25<", "ength>30<")
    change(sample, "form", ">Шапка<", ">Верх<")
    rename_object(sample, "Catalogs", "Склады", "Места")
    commit_all(sample.root, "Выпуск поставщика")
    git(sample.root, "checkout", "-q", "main")
    change(sample, MODULE, "Цена, 2)", "Цена, 4)")
    change(sample, MODULE, "<> 13", "<> 14")
    change(sample, "catalog", ">SKU<", ">Article<")
    change(sample, "rights", "ГДЕ Склад", "ГДЕ НЕ Склад")


def compare(sample, **arguments):
    """The comparison's id and its report."""
    given = {"otherRevision": "vendor", "ancestorRevision": "main", "waitSeconds": 25, **arguments}
    text = sample.text("compare_configurations", **given)
    while "job: running" in text:
        text = sample.session.text("get_job_status", jobId=re.search(r"jobId \| (\S+)", text)[1])
    found = re.search(r"comparisonId:\*\* (\S+)", text)
    return found and found[1], text
