"""Descriptors of either format, written from their few telling elements."""

from indexer.metadata.descriptor import read_xml
from indexer.metadata.xml import parse_xml

XSI = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"'
EDT_NAMESPACES = f'xmlns:mdclass="http://g5.1c.ru/v8/dt/metadata/mdclass" {XSI}'
DESIGNER_NAMESPACES = (
    'xmlns="http://v8.1c.ru/8.3/MDClasses" xmlns:v8="http://v8.1c.ru/8.1/data/core" '
    'xmlns:xr="http://v8.1c.ru/8.3/xcf/readable" xmlns:app="http://v8.1c.ru/8.2/managed-application/core" '
    f'xmlns:xs="http://www.w3.org/2001/XMLSchema" {XSI}'
)


def edt(kind, body="", name="Ящики", uuid="top", attributes=""):
    return (
        f'<mdclass:{kind} {EDT_NAMESPACES} uuid="{uuid}" {attributes}>\n<name>{name}</name>\n{body}\n</mdclass:{kind}>'
    )


def edt_member(tag, name, body=""):
    return f'<{tag} uuid="id-{name}"><name>{name}</name>{body}</{tag}>'


def designer(kind, properties="", children="", name="Ящики", uuid="top"):
    described = designer_member(kind, name, properties, children, uuid)
    return f'<MetaDataObject {DESIGNER_NAMESPACES} version="2.20">\n{described}\n</MetaDataObject>'


def designer_member(kind, name, properties="", children="", uuid=None):
    return (
        f'<{kind} uuid="{uuid or f"id-{name}"}"><Properties><Name>{name}</Name>\n{properties}\n</Properties>'
        f"<ChildObjects>{children}</ChildObjects></{kind}>"
    )


def items(*names):
    return "".join(f'<xr:Item xsi:type="xr:MDObjectRef">{name}</xr:Item>' for name in names)


def edt_element(text):
    return parse_xml(f"<holder {EDT_NAMESPACES}>{text}</holder>")[0]


def designer_element(text):
    return parse_xml(f"<Holder {DESIGNER_NAMESPACES}>{text}</Holder>")[0]


def read(text):
    root, markers = read_xml(text)
    assert markers == []
    assert root is not None
    return root


def outline(obj):
    """The full names of an object's members at every depth, from the object down."""
    return [
        line
        for child in obj.children
        for line in (f"{child.kind}.{child.name}", *(f"{child.kind}.{child.name}.{rest}" for rest in outline(child)))
    ]
