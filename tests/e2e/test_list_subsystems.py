from tests.e2e.harness import column, table_rows

STOCK = "Subsystem.СкладскойУчет"
ALL = [
    "Subsystem.Интеграция",
    "Subsystem.НормативныеДанные",
    STOCK,
    f"{STOCK}.Subsystem.Остатки",
    f"{STOCK}.Subsystem.Цены",
    f"{STOCK}.Subsystem.Цены.Subsystem.Настройки",
]


def test_each_subsystem_is_followed_by_those_under_it(sample):
    rows = table_rows(sample.text("list_subsystems"))
    assert [row["FQN"] for row in rows] == ALL
    assert list(rows[2].values()) == [STOCK, "Складской учет", "", "Yes", "6", "2"]
    assert rows[0]["InCommandInterface"] == "No"


def test_lists_the_top_level_a_part_of_a_name_or_a_page(sample):
    assert column(sample.text("list_subsystems", recursive="false"), "FQN") == ALL[:3]
    assert column(sample.text("list_subsystems", nameFilter="цЕН"), "FQN") == [ALL[4]]
    page = sample.text("list_subsystems", limit=2, offset=2)
    assert column(page, "FQN") == ALL[2:4]
    assert "Showing 3-4 of 6. Pass offset=4" in page


def test_a_project_without_subsystems_says_so(sample):
    assert "No subsystems found." in sample.text("list_subsystems", projectName=sample.external)


def test_a_broken_subsystem_is_named_and_hides_none_under_it(sample):
    sample.descriptor_file("Subsystems/СкладскойУчет/Subsystems/Цены").write_bytes(b"<broken")
    text = sample.text("list_subsystems")
    assert column(text, "FQN") == ALL
    assert f"The file of {STOCK}.Subsystem.Цены is broken" in text


def test_a_bad_flag_is_named(edt):
    assert edt.error("list_subsystems", recursive="иногда").startswith("Invalid recursive 'иногда'")
