"""Changing XML so that the rest of the file keeps its bytes."""

import pytest

from indexer.errors import RequestError
from indexer.metadata.writing.nodes import DESIGNER, EDT, Node, node, render_file
from indexer.metadata.writing.splicing import XmlDocument

ODD = (
    '\ufeff<?xml version="1.0" encoding="UTF-8"?>\r\n<!-- <x> -->\r\n<r k=\'1 > 0\'>\r\n'
    "\t<a>раз\nдва &#x41;&amp;</a>\r\n\r\n"
    "\t<b/>\r\n\t<c><![CDATA[<c>&amp;]]></c>\r\n</r>"
)


def edited(text, change, dialect=DESIGNER):
    document = XmlDocument(text.encode(), dialect)
    change(document, document.root)
    return document.to_bytes().decode()


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "cp1251"])
def test_a_file_keeps_its_encoding_and_all_that_is_not_touched(codec):
    text = ODD.lstrip("\ufeff") if codec == "cp1251" else ODD
    document = XmlDocument(text.encode(codec), DESIGNER)
    assert [child.text for child in document.root.children] == ["раз\nдва A&", "", "<c>&amp;"]
    assert document.root.attributes == {"k": "1 > 0"}
    document.set_text(document.root.find("b"), "три")
    assert document.to_bytes() == text.replace("<b/>", "<b>три</b>").encode(codec)


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (lambda d, r: d.insert_before(r.find("a"), [node("n")]), "\t<a>", "\t<n/>\r\n\t<a>"),
        (lambda d, r: d.insert_after(r.find("c"), [node("n"), node("m")]), "</r>", "\t<n/>\r\n\t<m/>\r\n</r>"),
        (lambda d, r: d.append(r.find("b"), [node("n", "1\r\n2")]), "<b/>", "<b>\r\n\t\t<n>1\n2</n>\r\n\t</b>"),
        (lambda d, r: d.replace(r.find("b"), [node("n"), Node("m", "")]), "<b/>", "<n/>\r\n\t<m></m>"),
        (lambda d, r: d.remove(r.find("b")), "\t<b/>\r\n", ""),
        (lambda d, r: d.set_text(r.find("a"), None), "<a>раз\nдва &#x41;&amp;</a>", "<a/>"),
        (lambda d, r: d.set_text(r.find("a"), "раз\nдва A&"), "", ""),
        (lambda d, r: d.set_attribute(r.find("b"), "k", '"\n'), "<b/>", '<b k="&quot;&#xA;"/>'),
        (lambda d, r: d.set_attribute(r, "k", None), " k='1 > 0'", ""),
    ],
)
def test_an_edit_changes_only_its_own_text(change, old, new):
    assert edited(ODD, change) == ODD.replace(old, new)


def test_elements_stay_valid_and_know_their_offsets_after_edits_of_others():
    document = XmlDocument(ODD.encode(), DESIGNER)
    a, b, c = document.root.children
    (added,) = document.append(b, [node("n")])
    document.reorder([c, a])
    assert document.text[a.offset :] == f"{a.source}\r\n</r>"
    document.reorder([a, c])
    document.remove(added)
    assert document.text == ODD


def test_new_lines_take_the_indent_of_the_file_and_not_of_its_format():
    text = "<r>\n    <a/>\n</r>"
    assert edited(text, lambda d, r: d.append(r, [node("b", [node("c")])])) == text.replace(
        "</r>", "    <b>\n        <c/>\n    </b>\n</r>"
    )


def test_namespaces_go_where_edt_puts_them():
    text = '<m:r xmlns:m="urn:m" uuid="1"/>'
    document = XmlDocument(text.encode(), EDT)
    for prefix in ("z", "core", "xsi"):
        document.declare(prefix, "urn:x")
    assert [*document.root.attributes] == ["xmlns:xsi", "xmlns:core", "xmlns:m", "xmlns:z", "uuid"]
    for prefix in {"z", "core", "xsi", "m"} - document.used_prefixes():
        document.undeclare(prefix)
    assert document.text == text


def test_an_attribute_reads_as_xml_says():
    assert XmlDocument(b'<r k="a\r\n\tb&#xA;"/>', EDT).root.attributes == {"k": "a  b\n"}


def test_spaces_beyond_ascii_are_text():
    assert edited("<r>\xa0<a\u1680/></r>", lambda d, r: d.remove(r.find("a\u1680"))) == "<r>\xa0</r>"


def test_the_first_cyrillic_letter_is_written_as_the_declaration_says():
    head = '<?xml version="1.0" encoding="windows-1251"?>'
    document = XmlDocument(f"{head}<r/>".encode(), DESIGNER)
    document.set_text(document.root, "ящик")
    assert document.to_bytes() == f"{head}<r>ящик</r>".encode("cp1251")


def test_each_format_has_its_own_escapes_and_ends():
    root, head = node("a", '<&>"\n]]>'), '<?xml version="1.0" encoding="UTF-8"?>\r\n'
    assert render_file(root, EDT, "\r\n").decode() == f"{head}<a>&lt;&amp;>&quot;\r\n]]&gt;</a>\r\n"
    assert render_file(root, DESIGNER, "\r\n").decode() == f'\ufeff{head}<a>&lt;&amp;&gt;"\n]]&gt;</a>'


@pytest.mark.parametrize(
    ("data", "text", "message"),
    [
        (b"<r><a></r>", "", "f.xml is broken at line 1"),
        (b"\xef\xbb\xbf<r>\xff</r>", "", "not valid text"),
        (b'<r xmlns="a b"/><more/>', "", "Extra content"),
        (b'<!DOCTYPE r SYSTEM "a>["><r/>', "", "has a DOCTYPE"),
        (b"<r/>", "a\x01", "U\\+0001"),
        ("<r>ящик</r>".encode("cp1251"), "箱", "cp1251, which lacks '箱'"),
    ],
)
def test_what_cannot_be_kept_is_refused(data, text, message):
    def change():
        document = XmlDocument(data, DESIGNER, "f.xml")
        document.set_text(document.root, text)
        document.to_bytes()

    with pytest.raises(RequestError, match=message):
        change()


@pytest.mark.parametrize("aside", [b"<![CDATA[]]>", b"<!-- a -->"])
def test_line_ends_on_both_sides_of_an_aside_stay_two(aside):
    assert XmlDocument(b"<r>\r" + aside + b"\n</r>", EDT).root.text == "\n\n"
