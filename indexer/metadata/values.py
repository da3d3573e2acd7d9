"""Type descriptions, translated text and typed values, each in one spelling for both formats."""

from collections.abc import Callable, Iterable
from decimal import Decimal, InvalidOperation

from indexer.metadata.objects import Value
from indexer.metadata.xml import Element, child, child_text, children, local_name, xsi_type
from indexer.names import lower_first

# Designer's name of a type, without its prefix, where EDT's differs.
_TYPE_NAMES = {
    "string": "String",
    "decimal": "Number",
    "dateTime": "Date",
    "boolean": "Boolean",
    "base64Binary": "BinaryData",
    "AnyIBRef": "AnyRef",
    "ValueListType": "ValueList",
    "SettingsComposer": "DataCompositionSettingsComposer",
    "Field": "DataCompositionField",
    "Filter": "DataCompositionFilter",
    "Order": "DataCompositionOrder",
    "Selection": "DataCompositionSelectedFields",
    "ConditionalAppearance": "DataCompositionConditionalAppearance",
    "FlowchartContextType": "GraphicalSchema",
}
_TYPE_TAGS = frozenset({"types", "Type", "TypeSet", "TypeId"})

# Designer's prefix of a colour or a font, and EDT's.
STYLE_LIBRARIES = {"style": "Style", "web": "Web", "win": "Windows", "sys": "System", "pal": "Palette"}
FONT_FLAGS = ("bold", "italic", "underline", "strikeout")


def read_type(element: Element | None) -> list[str]:
    """A type description as sorted names: CatalogRef.N, String, String(10,Fixed), Number(15,2), Date(DateTime).

    The element holds EDT's <types> or Designer's <v8:Type>. A type that is known only by its id stays that id.
    """
    return [] if element is None else sorted(set(types_as_written(element)))


def types_as_written(element: Element) -> list[str]:
    """The same names in the file's order."""
    names = []
    qualifiers = {}
    for part in element:
        tag = local_name(part)
        if tag in _TYPE_TAGS:
            # In an extension, EDT wraps each name together with its state.
            names.append(type_name(child_text(part, "type") if len(part) else part.text or ""))
        elif tag.endswith("Qualifiers"):
            qualifiers.update({(tag[0].lower(), local_name(item).lower()): item.text or "" for item in part})
    return [_qualified(name, qualifiers) for name in names if name]


def type_name(written: str) -> str:
    """EDT's name of a type that either format has written: cfg:CatalogRef.N is CatalogRef.N, xs:string is String."""
    prefix, _, name = written.strip().rpartition(":")
    return _TYPE_NAMES.get(name, name) if prefix or name == "AnyIBRef" else name


def _qualified(name: str, qualifiers: dict[tuple[str, str], str]) -> str:
    """Qualifiers are keyed by the first letter of their type and their tag in lower case."""
    get = qualifiers.get
    if name in ("String", "BinaryData"):
        letter = name[0].lower()
        length = get((letter, "length")) or "0"
        if get((letter, "fixed")) == "true" or get((letter, "allowedlength")) == "Fixed":
            return f"{name}({length},Fixed)"
        return name if length == "0" else f"{name}({length})"
    if name == "Number":
        digits = get(("n", "precision")) or get(("n", "digits")) or "0"
        scale = get(("n", "scale")) or get(("n", "fractiondigits")) or "0"
        if get(("n", "nonnegative")) == "true" or get(("n", "allowedsign")) == "Nonnegative":
            return f"Number({digits},{scale},NonNegative)"
        return name if digits == scale == "0" else f"Number({digits},{scale})"
    if name == "Date":
        return f"Date({get(('d', 'datefractions')) or 'DateTime'})"
    return name


def read_translations(parent: Element, tag: str) -> dict[str, str]:
    """The text of the parent's child by language code. The tag is spelled as the file spells it: synonym, Synonym."""
    return translations_in(children(parent, tag))


def translations_in(elements: Iterable[Element]) -> dict[str, str]:
    """EDT repeats the element for each language; Designer's one element holds an item for each."""
    return {code: text for code, text in sorted(translations_as_written(elements).items()) if text}


def translations_as_written(elements: Iterable[Element]) -> dict[str, str]:
    """In the file's order, and with the languages that have no text."""
    found: dict[str, str] = {}
    for element in elements:
        for item in children(element, "item") or [element]:
            if parts := {local_name(part): part.text or "" for part in item}:
                code = parts.get("key") or parts.get("lang", "")
                found[code] = parts.get("value") or parts.get("content") or found.get(code, "")
    return found


def read_value(element: Element | None) -> Value:
    """A value that carries its type in xsi:type, such as a fill value.

    Undefined is None; a Boolean, a number and a string are themselves; an array is a list. Any other value is a
    dictionary with one key for its type: {"ref": "Enum.N.EnumValue.V"}, {"date": "2031-04-09T00:00:00"},
    {"type": ["String"]}, {"color": "#0046FF"}, {"font": {...}}, {"border": {...}}.
    """
    if element is None:
        return None
    written = xsi_type(element)
    if written in _VALUE_READERS:
        return _VALUE_READERS[written](element)
    if not written:
        return read_untyped(element) or None
    return {lower_first(written): read_untyped(element)}


def read_untyped(element: Element) -> Value:
    """Whatever an element holds, for content that no table describes: its text, or its children by tag."""
    attributes = {str(name): str(text) for name, text in element.items() if not str(name).startswith("{")}
    if not len(element) and not attributes:
        text = element.text or ""
        return {"true": True, "false": False}.get(text, text)
    groups: dict[str, list[Value]] = {name: [text] for name, text in attributes.items()}
    for part in element:
        tag = local_name(part)
        groups.setdefault(lower_first(tag), []).append(read_untyped(part))
    if text := (element.text or "").strip():
        groups.setdefault("value", []).append(text)
    return {tag: group[0] if len(group) == 1 else group for tag, group in groups.items()}


def read_number(text: str) -> Value:
    """An integer or a float, or {"number": text} where those would lose digits."""
    try:
        number = Decimal(text.strip() or "0")
    except InvalidOperation:
        return {"number": text}
    if number.is_finite() and abs(number.adjusted()) < 64:
        if number == number.to_integral_value():
            return int(number)
        if Decimal(repr(float(number))) == number:
            return float(number)
    return {"number": text}


def read_color(element: Element) -> str:
    """#RRGGBB, or a name such as Web.Gray or Style.N, from Designer's text or EDT's ColorDef and ColorRef."""
    if xsi_type(element) == "ColorDef":
        channels = (child_text(element, tag).strip() for tag in ("red", "green", "blue"))
        return "#" + "".join(f"{int(text) if text.isdecimal() and len(text) < 4 else 0:02X}" for text in channels)
    return _style_name(child_text(element, "color") or (element.text or "").strip())


def read_font(element: Element) -> dict[str, Value]:
    """What a font sets: its base (font), faceName, height, scale, bold, italic, underline, strikeout."""
    written = _fields(element)
    font: dict[str, Value] = {}
    if base := written.get("font") or written.get("ref"):
        font["font"] = _style_name(base)
    if face := written.get("faceName"):
        font["faceName"] = face
    font.update({size: read_number(written[size]) for size in ("height", "scale") if size in written})
    font.update({flag: written[flag] == "true" for flag in FONT_FLAGS if flag in written})
    if not base:
        # With no base to inherit from, what EDT leaves out is what Designer writes as off.
        return {key: value for key, value in font.items() if value and (key, value) != ("scale", 100)}
    return font


def read_border(element: Element) -> dict[str, Value]:
    written = _fields(element)
    if base := written.get("border") or written.get("ref"):
        return {"border": _style_name(base)}
    return {"style": written.get("style", "WithoutBorder"), "width": read_number(written.get("width", ""))}


def _fields(element: Element) -> dict[str, str]:
    """Designer keeps in attributes what EDT keeps in children."""
    attributes = {str(name): str(text) for name, text in element.items()}
    return attributes | {local_name(part): part.text or "" for part in element}


def _style_name(written: str) -> str:
    prefix, _, name = written.partition(":")
    return f"{STYLE_LIBRARIES[prefix]}.{name}" if prefix in STYLE_LIBRARIES else written


def _payload(element: Element) -> Element:
    """EDT wraps a value's content in <value>; Designer does not."""
    inner = child(element, "value")
    return element if inner is None else inner


def _text(element: Element) -> str:
    return _payload(element).text or ""


_READERS_BY_TYPES: dict[str, Callable[[Element], Value]] = {
    "UndefinedValue": lambda element: None,
    "StringValue string": _text,
    "BooleanValue boolean": lambda element: _text(element).strip() == "true",
    "NumberValue decimal": lambda element: read_number(_text(element)),
    "DateValue dateTime": lambda element: {"date": _text(element).strip() or "0001-01-01T00:00:00"},
    "ReferenceValue IrresolvableReferenceValue DesignTimeRef": lambda element: {"ref": _reference(element)},
    "TypeDescriptionValue TypeDescription": lambda element: {"type": [*read_type(_payload(element))]},
    "AccountTypeValue AccountType": lambda element: {"accountType": _text(element).strip() or "Active"},
    "NullValue Null": lambda element: {"null": True},
    "FixedArrayValue FixedArray": lambda element: [read_value(item) for item in element],
    "ColorValue Color": lambda element: {"color": read_color(_payload(element))},
    "FontValue Font": lambda element: {"font": read_font(_payload(element))},
    "BorderValue Border": lambda element: {"border": read_border(_payload(element))},
}
_VALUE_READERS = {name: reader for names, reader in _READERS_BY_TYPES.items() for name in names.split()}


def _reference(element: Element) -> str:
    """A reference to something deleted is a pair of ids, which Designer joins with a dot."""
    if type_id := child_text(element, "refTypeId"):
        return f"{type_id}.{child_text(element, 'instanceId')}"
    return _text(element).strip()
