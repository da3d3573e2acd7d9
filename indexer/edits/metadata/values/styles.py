"""The value of a style item: a colour, a font or a border."""

import re

from indexer.edits.metadata.values.plain import as_choice, as_flag, as_integer, as_record, as_text, invalid
from indexer.metadata.objects import Value
from indexer.names import name_key

_LIBRARY_NAME = re.compile(r"(Style|Web|Windows|System|Palette)\.\w+")
_FONT_FLAGS = ("bold", "italic", "underline", "strikeout")
_BORDERS = (
    *("WithoutBorder", "Single", "Double", "Embossed", "Indented"),
    *("Underline", "DoubleUnderline", "Overline", "Rounded"),
)


def as_style(name: str, given: Value) -> dict[str, Value]:
    record = as_record(name, given, "", "color font border")
    if len(record) != 1:
        raise invalid(name, given, "A style item is either a color or a font, not both, or else a border. Pass one.")
    [(key, value)] = record.items()
    return {key: _READERS[key](value)}


def _color(given: Value) -> Value:
    if not isinstance(given, str):
        channels = as_record("color", given, "red green blue")
        return "#" + "".join(f"{as_integer(key, channels[key], 0, 255):02X}" for key in ("red", "green", "blue"))
    if name_key(given) in ("auto", "авто"):
        return "auto"
    if re.fullmatch(r"#[0-9A-Fa-f]{6}", given):
        return given.upper()
    return _library_name("color", given, "{red, green, blue}, '#RRGGBB', 'auto', or a name such as Web.Gray")


def _font(given: Value) -> Value:
    record = as_record("font", given, "", f"font faceName height scale {' '.join(_FONT_FLAGS)}")
    if not record:
        raise invalid("font", given, f"Set at least one of font, faceName, height, scale, {', '.join(_FONT_FLAGS)}.")
    font: dict[str, Value] = {}
    for key, value in record.items():
        if key == "font":
            font[key] = _library_name(key, value, "the font that it is based on, such as Style.NormalTextFont")
        elif key == "faceName":
            font[key] = as_text(key, value)
        else:
            font[key] = as_flag(key, value) if key in _FONT_FLAGS else as_integer(key, value, 1, 1000)
    # With no base to inherit from, the model leaves out what is off.
    stated: Value = {key: value for key, value in font.items() if value and (key, value) != ("scale", 100)}
    return font if "font" in font else stated


def _border(given: Value) -> Value:
    record = as_record("border", given, "", "style width border")
    if list(record) == ["border"]:
        return {"border": _library_name("border", record["border"], "a name such as Style.ControlBorder")}
    record = as_record("border", given, "style", "width")
    style = as_choice("style", record["style"], _BORDERS)
    return {"style": style, "width": as_integer("width", record.get("width", 1), 0, 5)}


def _library_name(what: str, given: Value, expected: str) -> str:
    if not isinstance(given, str) or not _LIBRARY_NAME.fullmatch(given):
        raise invalid(what, given, f"Expected {expected}.")
    return given


_READERS = {"color": _color, "font": _font, "border": _border}
