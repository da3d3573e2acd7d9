"""What each release stored for one short story. The files are never changed: later releases must open them whole."""

from pathlib import Path

FOLDER = Path(__file__).parent
HOST = "recorded"
PRICES, BOXES = "CommonModules/Цены/Module.bsl", "CommonModules/Тара/Module.bsl"
PICTURE = "CommonPictures/Знак/Picture.png"
UNSAVED = "// Ещё не сохранено\n"


def descriptor(kind, name, number):
    return (
        f'<mdclass:{kind} xmlns:mdclass="http://g5.1c.ru/v8/dt/metadata/mdclass" '
        f'uuid="0b000000-0000-4000-8000-00000000000{number}">\n  <name>{name}</name>\n</mdclass:{kind}>\n'
    ).encode()


def price(value):
    return f"Функция Цена() Экспорт\r\n\tВозврат {value};\r\nКонецФункции\r\n"


FIRST = {
    "CommonModules/Цены/Цены.mdo": descriptor("CommonModule", "Цены", 1),
    PRICES: price(1).encode("utf-8-sig"),
    BOXES: "// Ящик\r\n// и бочка\n".encode("cp1251"),
    "CommonPictures/Знак/Знак.mdo": descriptor("CommonPicture", "Знак", 2),
    PICTURE: b"\x89PNG\r\n\x1a\n\0\1\2",
}
# An editor saves this. Then one edit makes the price 3, and another deletes the picture.
SAVED = FIRST | {PRICES: price(2).encode("utf-8-sig")}
LAST = {path: data for path, data in SAVED.items() if "Знак" not in path} | {PRICES: price(3).encode("utf-8-sig")}
