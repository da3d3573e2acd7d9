"""The body of a managed form that has no items yet."""

from indexer.metadata.writing.namespaces import designer_namespaces
from indexer.metadata.writing.nodes import DESIGNER, EDT, node, render_file
from indexer.metadata.writing.target import Target

_COMPOSITION = "http://v8.1c.ru/8.1/data-composition-system"
_SWITCHES = "autoTitle autoUrl group autoFillCheck allowFormCustomize enabled showTitle showCloseButton"


def empty_form(target: Target, is_russian: bool) -> bytes:
    bar = "ФормаКоманднаяПанель" if is_russian else "FormCommandBar"
    if target.is_edt:
        settings = {"name": bar, "id": "-1", "horizontalAlign": "Left", "autoFill": "true"}
        parts = [
            node("autoCommandBar", (node(tag, text) for tag, text in settings.items())),
            *(node(tag, "Vertical" if tag == "group" else "true") for tag in _SWITCHES.split()),
            node("commandInterface", [node("navigationPanel"), node("commandBar")]),
        ]
        return render_file(node("form:Form", parts, {"xmlns:form": "http://g5.1c.ru/v8/dt/form"}), EDT, target.line_end)
    attributes = {
        "xmlns": "http://v8.1c.ru/8.3/xcf/logform",
        **designer_namespaces("app cfg"),
        "xmlns:dcscor": f"{_COMPOSITION}/core",
        "xmlns:dcssch": f"{_COMPOSITION}/schema",
        "xmlns:dcsset": f"{_COMPOSITION}/settings",
        **designer_namespaces("ent lf style sys v8 v8ui web win xr xs xsi"),
        "version": f"2.{target.version}",
    }
    parts = [node("AutoCommandBar", None, {"name": bar, "id": "-1"}), node("Attributes")]
    return render_file(node("Form", parts, attributes), DESIGNER, target.line_end)
