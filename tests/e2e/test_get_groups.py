from tests.e2e.harness import column
from tests.e2e.labels import GROUPS, GROUPS_FILE, put


def test_lists_groups_in_their_order_with_their_objects(sample):
    assert "No groups defined in project: Склад" in sample.text("get_groups")
    put(sample, GROUPS_FILE, GROUPS)
    text = sample.text("get_groups")
    assert column(text, "Group") == ["CommonModule/Клиент", "CommonModule/Сервер", "CommonModule/Сервер/Обмен"]
    assert column(text, "Object FQN", "## Objects") == [
        "CommonModule.СкладКлиент",
        "CommonModule.Нет (not found)",
        "CommonModule.СкладСервер",
    ]
    assert column(sample.text("get_groups", group="сервер"), "Objects") == ["1", "0"]
    assert "No groups defined for Справочники" in sample.text("get_groups", group="Справочники")


def test_an_unknown_group_and_a_broken_file_are_named(edt):
    put(edt, GROUPS_FILE, GROUPS)
    assert "Did you mean: CommonModule/Клиент" in edt.error("get_groups", group="Клиен")
    put(edt, GROUPS_FILE, "groups:\n- path: Catalog\n")
    assert "has no 'name' in item 1 of 'groups'" in edt.error("get_groups")
