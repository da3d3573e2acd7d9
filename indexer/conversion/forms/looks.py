"""Translated text, types, colours, fonts, borders and pictures."""

from dataclasses import replace
from pathlib import PurePosixPath

from indexer.conversion.forms.records import Codec, Record, Row, listed, plain, ranked, single
from indexer.conversion.forms.work import Parts, Work, is_file_name
from indexer.errors import RequestError
from indexer.metadata.values import read_border, read_color, read_font, read_type, type_name
from indexer.metadata.writing import values
from indexer.metadata.writing.nodes import Node, node
from indexer.metadata.writing.types import bare_type, designer_type, edt_type
from indexer.metadata.writing.values import typed
from indexer.metadata.xml import Element, xsi_type
from indexer.names import upper_first

_IN_TYPES = frozenset(
    """types stringQualifiers numberQualifiers dateQualifiers binaryQualifiers length fixed precision scale nonNegative
    dateFractions Type TypeSet TypeId StringQualifiers NumberQualifiers DateQualifiers BinaryDataQualifiers Length
    AllowedLength Digits FractionDigits AllowedSign DateFractions""".split()  # noqa: SIM905
)
_IN_COLORS = frozenset({"color", "red", "green", "blue"})
_IN_FONTS = frozenset({*"font ref kind faceName height bold italic underline strikeout scale".split()})  # noqa: SIM905
_AT_THE_ROOT = ("xmlns:dcsset", "xmlns:dcscor")
_IN_BORDERS = frozenset({"border", "ref", "style", "width"})

_TRANSLATION = Record(
    [plain("v8:lang", "key", is_always=True), Row(("v8:content", "value"), None, ("", ""), (True, True))]
)
_TRANSLATIONS = listed("v8:item", _TRANSLATION.codec())


def _edt_translations(work: Work, tag: str, elements: list[Element]) -> list[Node]:
    """Designer may give a language twice, where EDT has room for one text."""
    by_language: dict[str | None, Node] = {}
    for entry in _TRANSLATIONS.to_edt(work, tag, elements):
        language = entry.children[0].text
        if by_language.setdefault(language, entry) != entry:
            work.lose(elements[0], f"It has a second text in the language '{language}'; the first was taken")
    return list(by_language.values())


def _type(work: Work, tag: str, element: Element) -> Node:
    work.expect(element, _IN_TYPES)
    written = [type_name(part.text or "") for part in element]
    places = ranked(written)
    names = sorted(read_type(element), key=lambda name: places.get(bare_type(name), 0))
    try:
        # The source's order stands: to sort by id would take the descriptor of every object that is named.
        made = edt_type(tag, names) if work.to_edt else designer_type(tag, names, replace(work.target, type_id=_no_id))
    except RequestError as error:
        work.lose(element, str(error))
        return Node(tag)
    for part in made.children:
        part.attributes = {name: uri for name, uri in part.attributes.items() if name not in _AT_THE_ROOT}
    return made


def _no_id(_: str) -> None:
    return None


def _color(work: Work, tag: str, element: Element) -> Node | None:
    work.expect(element, _IN_COLORS)
    color = read_color(element)
    if not work.to_edt:
        return node(tag, values.designer_style_name(color) or "auto")
    return None if color in ("auto", "") else values.edt_color(tag, color)


def _font(work: Work, tag: str, element: Element) -> Node:
    work.expect(element, _IN_FONTS)
    if "AutoFont" not in (xsi_type(element), element.get("kind")):
        font = read_font(element)
        for size in [name for name, value in font.items() if isinstance(value, dict)]:
            work.lose(element, f"The font's {size} is not a number")
            del font[size]
        return (values.edt_font if work.to_edt else values.designer_font)(tag, font)
    # It changes the font that the item would have, so what is off differs from what is not said.
    if work.to_edt:
        changes = {str(name): str(text) for name, text in element.items() if name in _IN_FONTS and name != "kind"}
        if changes.get("height", "").isdecimal():
            changes["height"] += ".0"
        return node(tag, (node(name, text) for name, text in changes.items()), typed("core:AutoFont"))
    changes = {part.tag: (part.text or "").removesuffix(".0") for part in element if part.tag in _IN_FONTS}
    return node(tag, None, changes | {"kind": "AutoFont"})


def _border(work: Work, tag: str, element: Element) -> Node:
    work.expect(element, _IN_BORDERS)
    border = read_border(element)
    if isinstance(border.get("width"), dict):
        work.lose(element, "The border's width is not a number")
        del border["width"]
    return (values.edt_border if work.to_edt else values.designer_border)(tag, border)


def _designer_picture(work: Work, tag: str, element: Element) -> Node | None:
    with Parts(work, element) as parts:
        if xsi_type(element) != "FormPicture":
            return values.designer_picture(tag, name) if (name := parts.text("picture")) else None
        pixel = parts.one("transparentPixel")
    folder = f"{work.edt_folder}/Items/{work.owner}"
    files = (PurePosixPath(path) for path in work.passage.source.paths(folder))
    name = next((path.name for path in files if path.stem.lower() == tag.lower()), f"{tag}.*")
    if not _carry(work, element, f"{folder}/{name}", f"{work.designer_folder}/Items/{work.owner}/{name}"):
        return None
    made = node(tag, [node("xr:Abs", name), node("xr:LoadTransparent", "false" if pixel is None else "true")])
    if pixel is not None:
        with Parts(work, pixel) as parts:
            place = {axis: parts.text(axis, "0") for axis in "xy"}
        if place["x"] != "-1":
            made.children.append(node("xr:TransparentPixel", None, place))
    return made


def _edt_picture(work: Work, tag: str, element: Element) -> Node | None:
    with Parts(work, element) as parts:
        name, file = parts.text("Ref"), parts.text("Abs")
        is_transparent, pixel = parts.text("LoadTransparent") == "true", parts.one("TransparentPixel")
    if not file:
        if name and (pixel is not None or is_transparent != name.startswith("StdPicture.")):
            work.lose(element, f"EDT has no place for a transparency that is set on the use of {name}")
        return values.edt_picture(tag, name) if name else None
    kept = f"{work.edt_folder}/Items/{work.owner}/{upper_first(tag)}{PurePosixPath(file).suffix}"
    if not _carry(work, element, f"{work.designer_folder}/Items/{work.owner}/{file}", kept, file):
        return None
    place = ((axis, "-1" if pixel is None else pixel.get(axis, "0")) for axis in "xy")
    corner = node("transparentPixel", (node(axis, text) for axis, text in place if text != "0"))
    return node(tag, [corner if is_transparent else None], typed("form:FormPicture"))


def _carry(work: Work, element: Element, source: str, target: str, file: str = "file") -> bool:
    is_named = is_file_name(work.owner) and is_file_name(file)
    if not is_named or (content := work.passage.take(source)) is None:
        work.lose(element, f"The picture's file {source} is missing")
        return False
    work.passage.emit(target, content)
    return True


TRANSLATIONS = Codec(_TRANSLATIONS.to_designer, _edt_translations)
TYPE = single(_type, _type)
COLOR = single(_color, _color)
FONT = single(_font, _font)
BORDER = single(_border, _border)
PICTURE: Codec = single(_designer_picture, _edt_picture)
