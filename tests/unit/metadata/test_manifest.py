"""Recognising a project by the files in its folder."""

import pytest

from indexer.metadata.manifest import Manifest, affects_manifest, recognise
from tests.unit.metadata.descriptors import designer, edt

MDO = "src/Configuration/Configuration.mdo"
PMF = "DT-INF/PROJECT.PMF"
CONFLICT = "\n<<<<<<< ours\n<a/>\n=======\n<b/>\n>>>>>>> theirs\n"


def manifest(files, folder="папка"):
    return recognise({path.partition("/")[0] for path in files}, files.get, folder)


def project(nature, name="Склад"):
    return (
        f"<projectDescription><name>{name}</name><buildSpec><buildCommand><name>builder</name></buildCommand>"
        f"</buildSpec><natures><nature>org.example.{nature}</nature></natures></projectDescription>"
    )


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {
                ".project": project("V8ConfigurationNature", "Склад &amp; Ко"),
                PMF: "\ufeffManifest-Version: 1.0\r\nRuntime-Version: 8.3.25\r\n",
                MDO: edt("Configuration", "<scriptVariant>Russian</scriptVariant>"),
            },
            Manifest(
                "edt", "configuration", "Склад & Ко", None, ("org.example.V8ConfigurationNature",), "8.3.25", "Russian"
            ),
        ),
        (
            {".project": project("V8ExtensionNature"), PMF: "Base-Project: Основ\n ная\n", MDO: edt("Configuration")},
            Manifest("edt", "extension", "Склад", "Основная", ("org.example.V8ExtensionNature",), None, "English"),
        ),
        (
            {PMF: 'X-External-Script-Variant: Russian\nX-External-Languages: ru;name="Русский",en;name="English"'},
            Manifest(
                "edt", "external", "папка", script_variant="Russian", languages=(("ru", "Русский"), ("en", "English"))
            ),
        ),
        (
            {"Configuration.xml": designer("Configuration", "<ScriptVariant>Russian</ScriptVariant>", name="Склад")},
            Manifest("designer", "configuration", "Склад", runtime_version="8.3.27", script_variant="Russian"),
        ),
        (
            {
                "Загрузка.xml": designer("ExternalDataProcessor"),
                "Остатки.xml": designer("ExternalReport"),
                "a.xml": "<a/>",
            },
            Manifest("designer-external", "external", "папка", runtime_version="8.3.27", external_reports=("Остатки",)),
        ),
    ],
)
def test_what_a_project_says_of_itself(files, expected):
    assert manifest(files) == expected


@pytest.mark.parametrize(
    ("files", "kind", "name"),
    [
        ({MDO: edt("Configuration")}, "configuration", "Ящики"),
        ({MDO: edt("Configuration", "<objectBelonging>Adopted</objectBelonging>")}, "extension", "Ящики"),
        ({MDO: edt("Configuration", CONFLICT)}, "configuration", "Ящики"),
        ({".project": project("V8ExternalObjectsNature", name="")}, "external", "папка"),
        ({"CONFIGURATION.XML": designer("Configuration", CONFLICT)}, "configuration", "Ящики"),
        ({"Configuration.xml": "", "Languages/Русский.xml": ""}, "configuration", "папка"),
        ({"Configuration.xml": designer("Configuration", "<NamePrefix>Р_</NamePrefix>")}, "configuration", "Ящики"),
        (
            {"Configuration.xml": designer("Configuration", "<ObjectBelonging>Adopted</ObjectBelonging>")},
            "extension",
            "Ящики",
        ),
    ],
)
def test_a_project_is_known_with_files_missing_or_broken(files, kind, name):
    found = manifest(files)
    assert (found.kind, found.name) == (kind, name)


@pytest.mark.parametrize(
    "files",
    [
        {},
        {".project": project("javanature"), "src/Main.java": ""},
        {"Configuration.xml": "<configuration><appSettings/></configuration>"},
        {"Configuration.xml": designer("Catalog", name="Configuration")},
        {"Ящики.xml": designer("Catalog")},
    ],
)
def test_other_folders_are_not_projects(files):
    assert manifest(files) is None


def test_a_folder_of_a_configuration_is_left_after_one_file():
    asked = []

    def read(path):
        asked.append(path)
        return designer("Catalog")

    assert recognise(["А.xml", "Б.xml", "В.xml"], read, "Catalogs") is None
    assert asked == ["А.xml"]


@pytest.mark.parametrize(
    ("dump", "platform"), [("2.9", "8.3.16"), ("2.10", "8.3.17"), ("2.21", "8.5.1"), ("9.0", None)]
)
def test_the_dump_version_tells_the_platform(dump, platform):
    text = '<?xml version="1.0"?>' + designer("Configuration").replace('"2.20"', f'"{dump}"')
    assert manifest({"Configuration.xml": text}).runtime_version == platform


@pytest.mark.parametrize(
    ("layout", "affecting", "other"),
    [
        ("edt", [".project", PMF, MDO], ["src/Catalogs/Я/Я.mdo"]),
        ("designer", ["Configuration.xml"], ["Catalogs/Configuration.xml"]),
        ("designer-external", ["Остатки.xml"], ["Остатки/Forms/Ф.xml", "README.md"]),
    ],
)
def test_which_files_can_change_the_manifest(layout, affecting, other):
    assert [path for path in affecting + other if affects_manifest(layout, path)] == affecting
