"""A role's rights, a page of objects at a time."""

from api.markdown import counted, inline
from api.tools.details.document import Document
from api.tools.details.objects import add_all_properties
from api.tools.details.style import Style
from indexer.metadata.bodies.right_names import RUSSIAN_RIGHTS
from indexer.metadata.bodies.rights import ObjectRights, RoleRights
from indexer.navigation.details import Details

_PAGE_OBJECTS = 100
_PAGE_RIGHTS = 400  # a document has about twenty
_LONGEST_SHORT_TEMPLATE = 20
_VALUES = {True: "allowed", False: "denied", None: "default"}


def role_document(details: Details, style: Style) -> Document:
    document, role = Document(f"Role Rights: {inline(details.fqn)}", 1), details.body
    names = {"Synonym": style.text(details.object.synonym), "Comment": details.object.comment}
    document.lines(f"- **{name}:** {inline(text)}" for name, text in names.items() if text)
    if not isinstance(role, RoleRights):
        unread = details.unread and f"**Content not shown:** {inline(details.unread)}"
        document.paragraph(unread or "_(this role has no editable rights model)_")
        return document
    document.heading(2, "Properties")
    flags = {
        "Set rights for new objects": role.set_for_new_objects,
        "Set rights for attributes by default": role.set_for_attributes_by_default,
        "Independent rights of child objects": role.independent_rights_of_child_objects,
    }
    document.table(("Property", "Value"), flags.items())
    if style.full:
        add_all_properties(document, details, style, 2)
    page = _add_matrix(document, role, style)
    _add_restrictions(document, role, page, style)
    _add_templates(document, role, style)
    return document


def _add_matrix(document: Document, role: RoleRights, style: Style) -> list[ObjectRights]:
    stated = [entry for entry in role.objects if any(right.allowed is not None for right in entry.rights)]
    summary, offset = f"**Objects with non-default rights:** {len(stated)}", style.role_object_offset
    page = list(role.objects) if style.full else _page(stated[offset:])
    if not style.full and len(page) < len(stated):
        end = offset + len(page)
        summary += f" (showing objects {offset + 1}-{end} of {len(stated)})" if page else f" (none at offset {offset})"
        summary += f". Pass roleObjectOffset={end} for the next objects." if end < len(stated) else ""
    document.heading(2, "Rights matrix")
    document.paragraph(summary)
    rows = [
        (entry.fqn, _right_name(right.name, style), _VALUES[right.allowed])
        for entry in page
        for right in entry.rights
        if style.full or right.allowed is not None
    ]
    document.table(("Object", "Right", "Value"), rows)
    return page


def _page(entries: list[ObjectRights]) -> list[ObjectRights]:
    rights = 0
    for count, entry in enumerate(entries[:_PAGE_OBJECTS]):
        rights += len(entry.rights)
        if count and rights > _PAGE_RIGHTS:
            return entries[:count]
    return entries[:_PAGE_OBJECTS]


def _add_restrictions(document: Document, role: RoleRights, page: list[ObjectRights], style: Style) -> None:
    total = sum(len(right.restrictions) for entry in role.objects for right in entry.rights)
    shown = [(entry, right, each) for entry in page for right in entry.rights for each in right.restrictions]
    document.heading(2, "Row-level security (RLS)")
    on_page = f", {len(shown)} of them on the objects above" if len(shown) < total else ""
    document.paragraph(f"{counted(total, 'restriction')}{on_page}.")
    for entry, right, restriction in shown:
        fields = f" (fields: {', '.join(restriction.fields)})" if restriction.fields else ""
        document.heading(3, f"{entry.fqn}: {_right_name(right.name, style)}{fields}")
        if restriction.condition:
            document.code(restriction.condition.text)
        else:
            document.paragraph("No condition.")


def _add_templates(document: Document, role: RoleRights, style: Style) -> None:
    document.heading(2, "RLS templates", len(role.templates))
    for template in role.templates:
        document.heading(3, template.name)
        text = template.condition.text if template.condition else ""
        lines = text.count("\n") + 1
        if lines > _LONGEST_SHORT_TEMPLATE and not style.full:
            document.paragraph(f"{lines} lines. Pass full=true to read them.")
        elif text:
            document.code(text)


def _right_name(name: str, style: Style) -> str:
    return RUSSIAN_RIGHTS.get(name, name) if style.language == "ru" else name
