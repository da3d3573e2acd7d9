import re

from tests.unit.edits.disk import tree_of

UUID = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}")


def test_a_copy_has_its_own_ids_and_names_itself(shop):
    before = shop.texts()
    shop.ok("clone_metadata_object", fqn="Catalog.Товары", newName="Тара")
    added = {path: text for path, text in shop.texts().items() if path not in before}
    originals = {path: text for path, text in before.items() if path.startswith(f"{shop.sources}/Catalogs/Товары")}
    assert {
        path.replace("Тара", "Товары"): UUID.sub("", text.replace("Тара", "Товары")) for path, text in added.items()
    } == {path: UUID.sub("", text) for path, text in originals.items()}
    assert not re.search(r"(?:Catalog|Справочник)\w*\.Товары\b", "".join(added.values()))
    described = "".join(text for text in added.values() if re.search("<mdclass:|<MetaDataObject|<PredefinedData", text))
    ids = UUID.findall(described)
    assert len(set(ids)) == len(ids) > 20
    assert set(ids).isdisjoint(UUID.findall("".join(before.values())))
    [listing] = dict(before.items() - shop.texts().items())
    assert re.findall(r"<[cC]atalogs?>(?:Catalog\.)?(\w+)", shop.text(listing))[-1] == "Тара"


def test_deleting_a_copy_restores_every_byte(shop):
    before = tree_of(shop.root)
    for fqn in (
        "Catalog.Товары.TabularSection.Штрихкоды",
        "Catalog.Товары.Form.ФормаСписка",
        "Subsystem.СкладскойУчет.Subsystem.Цены",
        "Language.Русский",
    ):
        copy = shop.ok("clone_metadata_object", fqn=fqn, newName="Копия")["fqn"]
        assert copy == f"{fqn.rpartition('.')[0]}.Копия"
        shop.delete(copy)
        assert tree_of(shop.root) == before, fqn


def test_the_points_of_a_route_map_get_new_ids(shop):
    shop.ok("create_metadata", fqn="BusinessProcess.Сверка")
    point, file = "11111111-2222-3333-4444-555555555555", "Flowchart.scheme" if shop.is_edt else "Ext/Flowchart.xml"
    route = f'<GraphicalSchema><Items><Start id="1" uuid="{point}"/></Items></GraphicalSchema>'
    shop.write(f"{shop.sources}/BusinessProcesses/Сверка/{file}", route)
    shop.ok("clone_metadata_object", fqn="BusinessProcess.Сверка", newName="Пересчет")
    copy = shop.text(f"{shop.sources}/BusinessProcesses/Пересчет/{file}")
    assert (UUID.sub(point, copy), point in copy) == (route, False)
