def test_knows_the_fields_of_the_base_and_its_extension(sample):
    text = "ВЫБРАТЬ Т.Артикул, Т.Дост_Зона.Тариф ИЗ Справочник.Товары КАК Т"
    for project in (sample.name, sample.extension, sample.external):
        reply = sample.json("validate_query", projectName=project, queryText=text)
        assert (reply["valid"], reply["issues"]) == (True, [])


def test_an_unknown_field_has_its_place_and_a_near_name(sample):
    reply = sample.json("validate_query", queryText="SELECT\n  T.Артекул FROM Catalog.Товары AS T")
    [issue] = reply["issues"]
    assert (reply["valid"], reply["errorCount"]) == (False, 1)
    assert (issue["severity"], issue["line"], issue["column"]) == ("ERROR", 2, 5)
    assert "Did you mean: Артикул" in issue["message"]


def test_braces_are_a_warning_outside_data_composition(edt):
    text = "ВЫБРАТЬ Код ИЗ Справочник.Товары {ГДЕ Код}"
    counts = [edt.json("validate_query", queryText=text, dcsMode=mode)["warningCount"] for mode in (False, True)]
    assert counts == [1, 0]


def test_follows_the_disk_and_answers_at_a_revision(edt):
    edt.replace(edt.descriptor_file("Documents/ПоступлениеТоваров"), "<name>СуммаДокумента<", "<name>Шифр<")
    text = "ВЫБРАТЬ СуммаДокумента ИЗ Документ.ПоступлениеТоваров"
    assert not edt.json("validate_query", queryText=text)["valid"]
    assert edt.json("validate_query", queryText=text, revision="HEAD")["valid"]


def test_bad_input(edt):
    assert "queryText is required" in edt.error("validate_query")
    assert "BSL string" in edt.json("validate_query", queryText='"ВЫБРАТЬ\n|1"')["notes"][0]
    reply = edt.json("validate_query", queryText=f"ВЫБРАТЬ {'Нет, ' * 300} Код ИЗ Справочник.Товары")
    assert (reply["errorCount"], len(reply["issues"])) == (300, 200)
