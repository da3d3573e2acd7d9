"""A managed form as a picture, and as the boxes that the picture is made of."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from api.arguments import Names, ProjectRead, clamped
from api.call import Call
from api.tool import Picture, Text, tool
from indexer.cutting import fitting
from indexer.drawing.forms import snapshot
from indexer.drawing.forms.images import images_of
from indexer.drawing.forms.painting import paint
from indexer.drawing.forms.schematic import Schematic, form_schematic
from indexer.drawing.forms.sketch import MOST_ITEMS, MOST_LEVELS, Reason
from indexer.drawing.forms.window import NARROWEST, WIDEST
from indexer.family import Family
from indexer.labels.yaml_writing import in_line
from indexer.names import some_of

_MOST_CHARACTERS = 800_000
_MOST_IN_CAPTION = 8
_MOST_IN_SNAPSHOT = {"compact": 100, "full": 2000}
_NOT_KNOWN = (
    "It has no data and runs no code, and knows nothing of roles, functional options, conditional appearance and "
    "global commands; signs stand in for all but common pictures."
)
_REASONS: dict[Reason, str] = {
    "invisible": "Invisible",
    "hiddenFromUsers": "Hidden until a user adds them",
    "otherPage": "Pages that are not open",
    "collapsed": "In collapsed groups",
    "inMenu": "In menus",
    "empty": "Empty",
    "noRoom": "Columns and buttons that need a greater `width`",
    "overLimit": f"Past the limit of {MOST_ITEMS} items or {MOST_LEVELS} levels",
}


class FormPicture(ProjectRead):
    project_name: str = Field(description="The project that holds formPath, as list_projects names it.")
    form_path: str = Field(
        description="The form's full name, or `CommonForm.Name`.", examples=["Catalog.Products.Form.ItemForm"]
    )
    show: Names = Field(
        [],
        description="Pages to open and items to reveal, by name. What holds them is opened too, and the invisible is "
        "drawn.",
    )
    language: str | None = Field(None, description="The code of the titles' language. Default: the configuration's.")
    width: Annotated[int, clamped(NARROWEST, WIDEST)] | None = Field(
        None, description=f"The window's width in pixels, {NARROWEST} to {WIDEST}. Default: what the form needs."
    )
    refresh: bool = Field(False, description="Has no effect: a form is always laid out anew from its source.")


class FormLayout(FormPicture):
    mode: Literal["compact", "full"] = Field(
        "compact", description="`full` adds the parts of each item, with their texts, colours and fonts."
    )


@tool()
def get_form_screenshot(arguments: FormPicture, call: Call) -> Picture:
    """Draw a managed form as a PNG: a schematic of its layout, made from the source.

    It follows the Taxi interface. Use it to see where a field, column or button has landed. Of each set of pages one is
    open, and collapsed groups stay so; name a page or any item in `show` to bring it into view. The caption lists what
    is left out. get_form_layout_snapshot gives the same layout as numbers.
    """
    family = call.family(arguments)
    schematic = _schematic(family, arguments)
    layout = schematic.layout
    size = f"{layout.window.box.width}×{layout.window.box.height}"
    lines = [f"A schematic of {schematic.fqn} ({size}), drawn from the source and not by the platform. {_NOT_KNOWN}"]
    lines += _warnings(schematic)
    if layout.left_out:
        lines.append("Left out, with all that they hold (`show` reveals an item that is not in a submenu):")
    for reason, wording in _REASONS.items():
        if names := layout.left_out.get(reason):
            lines.append(f"- {wording} ({len(names)}): {some_of(names, _MOST_IN_CAPTION)}.")
    if any(len(names) > _MOST_IN_CAPTION for names in layout.left_out.values()):
        lines.append("get_form_layout_snapshot names the rest.")
    return Picture(paint(layout.window, images_of(family, layout.window)), "\n".join(lines))


@tool(fails_in_yaml=True)
def get_form_layout_snapshot(arguments: FormLayout, call: Call) -> Text:
    """Get a managed form's computed layout as YAML: the bounds, type and title of what get_form_screenshot draws.

    `elements` is the tree of what is seen. Bounds are in pixels from the window's top left corner, and a field's
    include its title; a column's are those of its cell in the first row.

    `StandardButton` and `StandardSearch` are what the platform adds to a command bar, and `menu` lists the form's own
    entries of a submenu or of More. `leftOut` names the other items by the reason.
    """
    schematic = _schematic(call.family(arguments), arguments)
    layout, most = schematic.layout, _MOST_IN_SNAPSHOT[arguments.mode]
    entries = list(_entries(snapshot.elements(layout.window, with_parts=arguments.mode == "full"), ""))
    head = {
        "success": True,
        "projectName": arguments.project_name,
        "formPath": schematic.fqn,
        "mode": arguments.mode,
        "language": schematic.language,
        "title": layout.title,
        "note": " ".join([f"A schematic, computed from the source. {_NOT_KNOWN}", *_warnings(schematic)]),
        "formSize": {"width": layout.window.box.width, "height": layout.full_height},
        "boundsCoordinateSpace": "form WYSIWYG pixels",
        "elementCount": len(entries),
    }
    lines = [f"{key}: {in_line(value)}" for key, value in head.items()]
    kept = fitting(map(len, entries), _MOST_CHARACTERS)
    lines += ["elements:" if entries else "elements: []", *entries[:kept]]
    if kept < len(entries):
        call.notes.append(f"Cut after {kept} of {len(entries)} elements. mode=compact is the shorter.")
    lines.append("leftOut:" if layout.left_out else "leftOut: {}")
    for reason, names in layout.left_out.items():
        lines.append(f"  {reason}: {in_line({'count': len(names), 'items': names[:most]})}")
        if len(names) > most:
            call.notes.append(f"{reason} names {most} of {len(names)} items; get_metadata_details lists them all.")
    return Text("\n".join(lines) + "\n", "text/yaml")


def _schematic(family: Family, arguments: FormPicture) -> Schematic:
    return form_schematic(family, arguments.form_path, arguments.language, arguments.show, arguments.width)


def _warnings(schematic: Schematic) -> list[str]:
    layout, found = schematic.layout, []
    if schematic.is_adopted:
        found.append("This is the extension's copy of the form, without what the base or other extensions added since.")
    if layout.least_width > layout.window.box.width:
        found.append(f"The form needs a width of {layout.least_width} pixels, so its items are squeezed.")
    if layout.full_height > layout.window.box.height:
        found.append(
            f"The form is {layout.full_height} pixels high, and its picture is cut at {layout.window.box.height}; "
            "get_form_layout_snapshot has the rest."
        )
    return found


def _entries(elements: list[Any], margin: str) -> Iterator[str]:
    """The YAML of each element. Bounds and other small values stay on one line, as a form has hundreds of them."""
    for element in elements:
        lines = [f"{key}: {in_line(value)}" if key != "children" else "children:" for key, value in element.items()]
        yield f"{margin}- " + f"\n{margin}  ".join(lines)
        yield from _entries(element.get("children", []), f"{margin}  ")
