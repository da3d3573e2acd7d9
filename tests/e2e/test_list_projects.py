from tests.e2e.harness import table_rows


def test_lists_the_configuration_first_and_links_the_others_to_it(sample):
    rows = table_rows(sample.session.text("list_projects"))
    assert [(row["Name"], row["State"], row["Kind"], row["Base"]) for row in rows] == [
        ("Склад", "ready", "configuration", ""),
        (sample.extension, "ready", "extension", "Склад"),
        (sample.external, "ready", "external", "Склад"),
    ]
