"""Changing metadata. A row of `_HANDLERS` takes each kind of address and set of parameters."""

from typing import Any

from api.editing import edit_tool
from api.metadata_edits import Fields, Handler, Request, handle, locale_fields
from api.tools.authoring import forms, interfaces, schemas, templates
from api.tools.authoring.arguments import ModifyMetadata
from indexer.edits.draft import Draft
from indexer.edits.metadata.addresses import address_of
from indexer.edits.metadata.membership import change_content
from indexer.edits.metadata.modifying import modify_object, modify_standard_attribute
from indexer.edits.metadata.predefined import modify_item
from indexer.edits.metadata.rights import RoleChange, change_role
from indexer.edits.metadata.xdto import modify_xdto_member
from indexer.edits.metadata.xdto_namespace import follow_namespace
from indexer.errors import RequestError


@edit_tool("destructive")
def modify_metadata(arguments: ModifyMetadata, draft: Draft) -> dict[str, Any]:
    """Set properties of an object, a member, a predefined item or the Configuration, or edit its content list.

    get_metadata_details with `assignable` lists the properties and their values. `null` takes a property back to its
    default, and a list replaces the whole list. Nothing is written unless every value is valid.

    - A type is `"Number(15,2)"`, `["String(50)", "CatalogRef.Products"]`, or
      `{"types": [{"kind": "Number", "precision": 15, "scale": 2}, {"kind": "Ref", "ref": "Catalog.Products"}]}`.
      `Date` has the time too, and `Date(Date)` has none. The user is asked for consent before a type changes.
    - A translated text takes `language`, or is a map: `{"ru": "Товары", "en": "Products"}`.
    - Another object is named in full and must exist. The object's own form or attribute may go by its bare name.
    - A job's `methodName` and a subscription's `handler` are `Module.Method`, exported from a server module.
    - A style item's `value` is `{"color": {"red": 255, "green": 0, "blue": 0}}` or `{"font": {"height": 12}}`.
    - A standard attribute is `Catalog.Products.StandardAttribute.Code`.

    `content` adds or removes single entries: the content of a subsystem, an exchange plan (`autoRecord`), a common
    attribute (`use`), a functional option or a filter criterion, a catalog's owners, a document's register records, the
    documents of a journal or a sequence. `op` is `add`, the default, or `remove`. Adding twice changes nothing.

    A role takes `rights`, `templates` and `roleProperties`, and its flags are applied first. A right's `value` is
    `set`, the default, `unset`, or `provided` for the role's default. Allowing a right allows those that it needs, and
    denying one denies those that need it. `rls` is a restriction's condition, and an empty one lifts it. A template's
    `op` is `add`, the default, `edit` or `delete`. The flags are `setForNewObjects`, `setForAttributesByDefault` and
    `independentRightsOfChildObjects`.

    On a form's member, `type` changes an item's kind or an attribute's type. `parent` and `position` (`first`, `last`,
    `before:X`, `after:X` or an index) move an item. `queryText`, `mainTable` and `customQuery` set a dynamic list's
    source. A move, a list's source and a button's `command` each take a call of their own. A handler takes `procedure`.

    A report or a schema template takes `dcs`: `{"dataSets": [{"name": "Sales", "query": "SELECT ..."}], "parameters":
    [...], "totalFields": [...], "variants": [...]}`. Entries are added or changed by name. A query is validated, and
    gives its fields and parameters. The `dcs` tool reads a schema, lists the keys of each part, and removes parts.

    A spreadsheet template takes `template`, with these lists. Rows and columns count from 0, what is not given stays,
    `null` resets, and `"op": "remove"` removes an entry.

    - `cells`: `{row, col}`, or a range with `toRow` and `toCol`; `text`, `parameter` or `template` (`"No. [Number]"`);
      and `language`, `bold`, `italic`, `fontSize`, `hAlign`, `vAlign`, `wrap`, `border`, `textColor`, `backColor`,
      `format`.
    - `merges` and `areas`: `fromRow`, `fromCol`, `toRow`, `toCol`. An area has a `name`, and may give rows alone.
    - `columnWidths`: `{col, width}` in eighths of a character. `rowHeights`: `{row, height}` in quarters of a point.

    `Subsystem.X.CommandInterface`, `Configuration.MainSectionCommandInterface` and, for the sections,
    `Configuration.CommandInterface` take `commands`. A `command` is `Catalog.Products.StandardCommand.OpenList`,
    `Catalog.Products.Command.Print` or `CommonCommand.Search`, and `roles` is `{"Clerk": false}`. Naming a command adds
    it to the main section, and `"op": "remove"` drops its settings.

    An XDTO type or property takes what create_metadata describes. A package's new `namespace` is followed in other
    packages and in web services.
    """
    if not arguments.given():
        raise RequestError("properties is required, as [{name, value}], unless content or a role's rights are passed.")
    return {"action": "modified"} | handle(_HANDLERS, arguments, draft, address_of(arguments.fqn))


def _properties(request: Request[ModifyMetadata]) -> Fields:
    arguments, draft, family, address, spelling = request
    modify = modify_standard_attribute if address.kind == "standard attribute" else modify_object
    fqn, assigned = modify(draft, family, address, arguments.assignments(), spelling)
    return {"fqn": fqn, "applied": assigned.applied, **locale_fields(assigned.locales)}


def _content(request: Request[ModifyMetadata]) -> Fields:
    fqn, counts = change_content(request.draft, request.family, request.address, request.arguments.content)
    return {"fqn": fqn, "content": counts}


def _predefined(request: Request[ModifyMetadata]) -> Fields:
    assignments = request.arguments.assignments(values_required=False)
    item = modify_item(request.draft, request.family, request.address, assignments)
    return {"fqn": item.fqn, "applied": item.applied}


def _role(request: Request[ModifyMetadata]) -> Fields:
    given = request.arguments
    change = RoleChange(given.rights, given.templates, given.role_properties)
    fqn, counts = change_role(request.draft, request.family, request.address, change)
    return {"fqn": fqn, "applied": counts}


def _package(request: Request[ModifyMetadata]) -> Fields:
    fields = _properties(request)
    followed = follow_namespace(request.draft, request.family, fields["fqn"])
    return fields | ({"message": f"The namespace is propagated to {', '.join(followed)}."} if followed else {})


def _xdto_member(request: Request[ModifyMetadata]) -> Fields:
    member = modify_xdto_member(request.draft, request.family, request.address, request.arguments.assignments())
    return {"fqn": member.fqn, "applied": member.applied}


_HANDLERS: list[Handler[ModifyMetadata]] = [
    *forms.MODIFYING,
    Handler("Role", "rights templates roleProperties", _role),
    Handler("XDTOPackage", "properties", _package),
    Handler("XDTO member", "properties", _xdto_member),
    Handler("object", "properties", _properties),
    Handler("object", "content", _content),
    Handler("standard attribute", "properties", _properties),
    Handler("predefined item", "properties", _predefined),
    *schemas.MODIFYING,
    *templates.MODIFYING,
    *interfaces.MODIFYING,
]
