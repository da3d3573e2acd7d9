"""tests/unit/edits/metadata has each kind of object and value."""

from tests.projects import git


def test_a_catalog_with_an_attribute_is_previewed_made_and_undone(sample):
    attribute = {"fqn": "Catalog.Ящики.Attribute.Вложен", "properties": '[{"name":"type","value":"CatalogRef.Ящики"}]'}
    steps = [{"tool": "create_metadata", "arguments": each} for each in ({"fqn": "Справочник.Ящики"}, attribute)]
    preview = sample.json("create_metadata", fqn="Catalog.Ящики", dryRun=True)
    assert (preview["persisted"], preview["changedFileCount"]) == (False, 2)
    assert git(sample.root, "status", "--porcelain") == ""

    edit = sample.text("apply_edits", steps=steps).partition("**Edit ")[2].partition("**")[0]
    written = sample.descriptor_file("Catalogs/Ящики").read_bytes()
    if sample.format == "designer":
        assert written.startswith(b"\xef\xbb\xbf") and written.endswith(b"\r\n</MetaDataObject>")
        assert "<v8:Type>cfg:CatalogRef.Ящики</v8:Type>\r\n".encode() in written
    else:
        assert "<types>CatalogRef.Ящики</types>\n".encode() in written
    assert "Вложен" in sample.text("get_metadata_details", objectFqns=["Catalog.Ящики"])

    sample.session.text("undo_edit", editId=edit)
    assert git(sample.root, "status", "--porcelain") == ""


def test_bad_input_changes_nothing(sample):
    assert "already exists" in sample.error("create_metadata", fqn="Catalog.Товары")
    assert "has no value" in sample.error("create_metadata", fqn="Catalog.Ящики", properties=[{"name": "comment"}])
    assert "Invalid properties" in sample.error("create_metadata", fqn="Catalog.Ящики", properties="comment")
    assert git(sample.root, "status", "--porcelain") == ""
