"""An object as an element of EDT's .mdo."""

from collections.abc import Callable

from indexer.metadata.model_extension import ADOPTED_BODIES, ADOPTED_FILLERS, OWN
from indexer.metadata.structure import (
    KIND_BY_NAME,
    contained_classes,
    edt_list_tag,
    edt_order,
    edt_state_tag,
    extension_class,
    generated_types,
    has_own_file,
    is_in_edt,
    last_kind,
    property_names,
    usual_states,
)
from indexer.metadata.writing.edt_properties import edt_property
from indexer.metadata.writing.namespaces import edt_namespaces
from indexer.metadata.writing.nodes import Node, node
from indexer.metadata.writing.standard import described
from indexer.metadata.writing.target import Subject, as_text, as_texts, full_name, new_id
from indexer.metadata.writing.types import bare_type, edt_type
from indexer.metadata.writing.values import typed
from indexer.names import lower_first

# Whether the object has a file at this path under its folder.
HasFile = Callable[[Subject, str], bool]

PARENT_TAGS = {
    "Subsystem": "parentSubsystem",
    "Table": "parentDataSource",
    "Cube": "parentDataSource",
    "DimensionTable": "parentCube",
}
_OWN = frozenset(OWN.split())
OPEN_TYPES = ("DefinedType", "ChartOfCharacteristicTypes")  # an extension may add to these without checking them
_LINK = "extendedConfigurationObject"


def edt_file(subject: Subject, has_file: HasFile) -> Node:
    return with_namespaces(edt_object(f"mdclass:{subject.obj.kind}", subject, has_file))


def with_namespaces(root: Node) -> Node:
    """EDT declares only those in use."""
    types = [each.attributes["xsi:type"] for each in root.walk() if "xsi:type" in each.attributes]
    used = {"mdclass", *(name.partition(":")[0] for name in types), *(["xsi"] if types else [])}
    root.attributes = edt_namespaces(used) | root.attributes
    return root


def edt_entry(subject: Subject, has_file: HasFile) -> Node:
    """What stands for the object in its owner's element."""
    kind = subject.obj.kind
    tag = edt_list_tag(subject.owners[-1][0] if subject.owners else "", kind)
    if has_own_file(subject.path, in_edt=True):
        return node(tag, subject.obj.name if subject.owners and kind == "Subsystem" else subject.fqn)
    return edt_object(tag, subject, has_file)


def edt_object(tag: str, subject: Subject, has_file: HasFile) -> Node:
    obj = subject.obj
    own = edt_own(tag, subject, has_file)
    parts = own.children + [edt_entry(subject.member(child), has_file) for child in obj.children]
    if types := generated_types(subject.path, in_edt=True, version=subject.target.version):
        ids = (node(each.edt_tag, None, {"typeId": new_id(), "valueTypeId": new_id()}) for each in types)
        parts.append(node("producedTypes", ids))
    for class_id in contained_classes(obj.kind, subject.target.version):
        parts.append(node("containedObjects", None, {"classId": class_id, "objectId": new_id()}))
    if subject.owners and obj.kind in PARENT_TAGS:
        parts.append(node(PARENT_TAGS[obj.kind], full_name(subject.owners)))
    fillers = ADOPTED_FILLERS.get(obj.kind, {}) if obj.adopted else {}
    parts += [node(name, text) for name, text in fillers.items() if name not in obj.properties]
    order = edt_order(subject.path)
    pages = [code for code in subject.target.languages if "help" in order and has_file(subject, f"Help/{code}.html")]
    if pages:
        parts.append(node("help", (node("pages", [node("lang", code)]) for code in pages)))
    attributes = {"uuid": obj.uuid or new_id(), **own.attributes}
    if obj.kind == "ExchangePlan":
        attributes["thisNode"] = new_id()
    return node(tag, sorted(parts, key=lambda part: order.index(part.tag)), attributes)


def edt_own(tag: str, subject: Subject, has_file: HasFile, checks_type: bool = False) -> Node:
    """Without ids and members, so that equal objects give equal elements.

    An adopted object's type is in its <extension> block, but in older projects the block only `checks_type`.
    """
    obj, stated = subject.obj, subject.stated()
    names, parts = ("synonym", "comment", *property_names(subject.path)), [node("name", obj.name)]
    for name in names:
        known = described(obj.kind, name)
        if not is_in_edt(subject.path, name) and name not in stated:
            continue
        if not obj.adopted or (name in stated and (checks_type or name != "type")):
            parts += edt_property(known, stated.get(name, known.default), subject)
        elif known.shape == "type" and name != "commandParameterType":
            parts += edt_property(known, known.default, subject)
    attributes = {}
    if obj.adopted:
        parts += [node("objectBelonging", "Adopted"), _extension(subject, has_file, checks_type)]
        attributes = {_LINK: as_text(stated[_LINK])} if stated.get(_LINK) else {}
    order = edt_order(subject.path)
    return node(tag, sorted(parts, key=lambda part: order.index(part.tag)), attributes)


def extension_order(path: str) -> list[str]:
    """The tags of the states in an <extension> block."""
    tags = (edt_state_tag(last_kind(path), name) for name in usual_states(path))
    return [each for tag in tags for each in (tag, f"{tag}Extension")]


def _extension(subject: Subject, has_file: HasFile, checks_type: bool) -> Node:
    obj, stated = subject.obj, subject.stated()
    states = [node(part, "Extended") for part in extended_parts(obj.kind, lambda path: has_file(subject, path))]
    if obj.kind in OPEN_TYPES and "type" not in stated and not checks_type:
        states.append(node("typeExtension"))
    for name in sorted(stated.keys() - {"content", "predefined"}):
        if (name, described(obj.kind, name).shape) == ("type", "type") and not checks_type:
            states.append(_type_extension(name, as_texts(stated[name]), as_texts(stated.get("extendedType"))))
        elif state := usual_state(subject.path, name):
            states.append(node(edt_state_tag(obj.kind, name), state))
    return extension_block(subject.path, states)


def extension_block(path: str, states: list[Node]) -> Node:
    order = extension_order(path)
    ordered = sorted(states, key=lambda state: order.index(state.tag) if state.tag in order else len(order))
    return node("extension", ordered, typed(f"mdclassExtension:{extension_class(path)}"))


def extended_parts(kind: str, has_file: Callable[[str], bool]) -> list[str]:
    """What an adopted object extends by having files for it."""
    parts = [ADOPTED_BODIES[kind]] if kind in ADOPTED_BODIES else []
    parts += [lower_first(module) for module in KIND_BY_NAME[kind].modules if has_file(f"{module}.bsl")]
    return [*parts, "rights"] if has_file("Rights.rights") else parts


def usual_state(path: str, name: str) -> str | None:
    """What an extension does with a property that it states, unless it says otherwise.

    None for what is the extension's own, which no base has a say in.
    """
    return None if name in _OWN or f"{last_kind(path)}.{name}" in _OWN else usual_states(path).get(name, "Checked")


def is_open_to_extensions(path: str, name: str) -> bool:
    """Whether an adopted object may state the property. EDT's block has no place for any other."""
    return name in usual_states(path) or usual_state(path, name) is None


def _type_extension(name: str, types: list[str], added: list[str]) -> Node:
    written, extended = edt_type(f"{name}Extension", types + added), set(map(bare_type, added))
    for part in written.children:
        if part.tag == "types":
            state = node("state", "Extended" if part.text in extended else "Checked")
            part.text, part.children = None, [state, node("type", part.text)]
    return written
