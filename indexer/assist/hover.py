"""What the name at a place in a module is."""

from typing import NamedTuple

from indexer import platform
from indexer.assist.caret import Caret
from indexer.assist.completion import candidates
from indexer.assist.items import Item, bilingual, constructor_item, platform_item, spelled_types, symbol_item
from indexer.assist.members import LIBRARIES, metadata_item, metadata_object
from indexer.assist.queries import query_at, query_meanings
from indexer.assist.scope import local_names
from indexer.bsl import syntax
from indexer.bsl.lexer import keyword_of
from indexer.bsl.reader import read_piece
from indexer.bsl.vocabulary import KEYWORDS
from indexer.errors import NotFoundError
from indexer.family import Family
from indexer.names import did_you_mean, fold, near_names
from indexer.resolution.model import Declared, Meaning, Method, Resolution
from indexer.resolution.subjects import COMMON_MODULE
from indexer.uses import OF_METHODS, Use
from store import contents


class Hover(NamedTuple):
    word: str  # empty where there is no name
    items: list[Item]  # several where the value before the dot has several types; none for a name that is not known
    near: list[str]


def hover(family: Family, path: str, text: str, offset: int) -> Hover:
    """An error where the name is surely wrong: a common module or the configuration lacks it."""
    caret = Caret(family, path, text, offset)
    if not caret.is_on_name:
        return Hover("", [], [])
    if items := meanings(caret):
        return Hover(caret.word, items, [])
    use = caret.analysis.use_at(caret.start)
    known = [item.name for group in candidates(caret) for item in group if fold(item.name) != fold(caret.word)]
    if isinstance(caret.node, syntax.String) and not known and not use:
        return Hover("", [], [])
    if use and family.base and (owner := _closed_owner(use[1])) and known:
        raise NotFoundError(
            f"'{caret.word}' not found in {owner}.{did_you_mean(caret.word, known)} "
            "get_content_assist just after the dot lists what is there."
        )
    return Hover(caret.word, [], near_names(caret.word, known))


def meanings(caret: Caret) -> list[Item]:
    return list(dict.fromkeys(_items(caret, caret.analysis.use_at(caret.start)))) if caret.is_on_name else []


def _closed_owner(found: Resolution) -> str | None:
    """What the name was looked for in, if we can list all of its members."""
    if len(found.receivers) != 1:
        return None
    [value] = found.receivers
    if value.name.endswith("Manager") and value.name in LIBRARIES:
        return value.name.removesuffix("Manager")
    return value.subject if value.name == COMMON_MODULE else None


def _items(caret: Caret, use: tuple[Use, Resolution] | None) -> list[Item]:
    node, key = caret.node, fold(caret.word)
    if use and use[1].meanings:
        called = use[0].kind in OF_METHODS
        types = spelled_types(caret.resolver.types_of(caret.site, use[1], key, called), caret.russian)
        items = [item for meaning in use[1].meanings if (item := _item(caret, meaning))]
        is_shared = len(items) == 1 and not (isinstance(use[1].meanings[0], Declared) and items[0].types)
        return [item._replace(types=types or item.types) if is_shared else item for item in items]
    if isinstance(node, syntax.String):
        place = query_at(caret, node)
        return query_meanings(caret, place) if place else []
    if isinstance(node, syntax.Member):
        return [
            item for group in candidates(caret) for item in group if key in map(fold, (item.name, item.other_name))
        ][:1]
    if isinstance(node, syntax.Name):
        return _of_name(caret, node, is_called=bool(use and use[0].kind in OF_METHODS))
    keyword = keyword_of(caret.word)
    return [bilingual(keyword, KEYWORDS[keyword], "Keyword", caret.russian)] if keyword else []


def _of_name(caret: Caret, node: syntax.Name, is_called: bool) -> list[Item]:
    key, tree = fold(node.text), caret.analysis.tree
    if any(isinstance(each, syntax.New) and each.type_name is node for each in syntax.walk(tree)):
        found = platform.find_type(node.text)
        return [constructor_item(found, caret.russian)] if found else []
    is_method = is_called or any(method.name is node for method in tree.methods)
    for item in () if is_method else local_names(caret):
        if fold(item.name) == key:
            return [item._replace(types=spelled_types(caret.analysis.types_of(node), caret.russian) or item.types)]
    own = [each for each in caret.symbols if fold(each.name) == key and (each.kind != "Variable") == is_method]
    types = spelled_types(caret.resolver.types(caret.site, f"{key}()"), caret.russian) if is_method else ()
    return [symbol_item(symbol, caret.site, caret.russian)._replace(types=types) for symbol in own]


def _item(caret: Caret, meaning: Meaning) -> Item | None:
    if isinstance(meaning, Method):
        body = contents.piece_bodies(caret.family.own.connection, [meaning.piece_id])[meaning.piece_id]
        symbol = next(each for each in read_piece(body).symbols if (each.name, each.kind) == meaning[1:3])
        return symbol_item(symbol._replace(line=meaning.line), meaning.site, caret.russian)
    if not isinstance(meaning, Declared):
        return platform_item(meaning, caret.russian)
    *holder, kind, name = meaning.full_name.split(".")
    if kind == "Predefined":  # the resolver takes it on trust
        listed = (item for group in candidates(caret) for item in group)
        return next((item for item in listed if fold(item.full_name) == fold(meaning.full_name)), None)
    if obj := metadata_object(caret, meaning.full_name):
        return metadata_item(caret, obj, meaning.full_name)
    of_form = bool(holder) and holder[-2] in ("Form", "CommonForm")
    return Item(name, f"Form{kind}" if of_form else kind, full_name=meaning.full_name)
