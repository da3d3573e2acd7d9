"""The names of objects and of their members."""

from collections.abc import Iterator

from indexer.checks.analysis.descriptors import own_parts, parts
from indexer.checks.model import Found
from indexer.checks.owner import Owner
from indexer.checks.registry import check
from indexer.checks.rules.metadata.examples import descriptor, member
from indexer.metadata.kinds import SHARING_NAMES
from indexer.metadata.objects import MetadataObject
from indexer.metadata.writing.new import LONGEST_NAME
from indexer.names import fold
from indexer.query.standard_fields import standard_fields

_NOT_RESERVED = ("Presentation", "PointInTime")  # fields of queries, which objects lack


def _with_attributes(*names: str) -> dict[str, str]:
    return descriptor("Catalog.Склады", *(member("attributes", name, "String") for name in names))


@check("md-duplicate-member-name", "ERRORS", bad=_with_attributes("Адрес", "адрес"), good=_with_attributes("Адрес"))
def duplicate_member_name(owner: Owner) -> Iterator[Found]:
    """Two members of an object have one name.

    Case does not count, and attributes, tabular sections, dimensions and resources all share their names. The platform
    refuses such an object. Rename or delete one of the two.
    """
    for holder in parts(owner):
        seen: dict[tuple[str, str], MetadataObject] = {}
        for each in holder.children:
            key = "" if each.kind in SHARING_NAMES else each.kind, fold(each.name)
            if each.uuid is not None and (first := seen.setdefault(key, each)) is not each:
                message = f"{each.kind} {each.name} has the name of {first.kind} {first.name}. Rename one of them."
                yield owner.about(each, message)


@check("md-object-name-invalid", "ERRORS", bad=_with_attributes("Адрес склада"), good=_with_attributes("АдресСклада"))
def invalid_name(owner: Owner) -> Iterator[Found]:
    """A name is not an identifier.

    A name starts with a letter or an underscore, and holds only letters, digits and underscores. The text that people
    read belongs in the synonym.
    """
    for each in parts(owner):
        if each.uuid and not each.name.isidentifier():
            message = f"The name '{each.name}' of this {each.kind} is no identifier. Use letters, digits and _ alone."
            yield owner.about(each, message)


@check("md-reserved-member-name", "CRITICAL", bad=_with_attributes("Ссылка"), good=_with_attributes("СсылкаНаКарту"))
def reserved_member_name(owner: Owner) -> Iterator[Found]:
    """A member has the name of a standard attribute.

    Standard attributes answer to both their Russian and their English names, so code and queries cannot reach the
    member. Give it another name.
    """
    for holder in own_parts(owner):
        if fields := [
            each for each in holder.children if each.kind in SHARING_NAMES and holder.kind != "DocumentJournal"
        ]:
            standard = standard_fields(holder, "LineNumber" if holder.kind == "TabularSection" else None)
            taken = {fold(name) for it in standard if it.name not in _NOT_RESERVED for name in (it.name, it.russian)}
            for each in fields:
                if fold(each.name) in taken:
                    message = f"{each.name} is a standard attribute of {holder.kind} {holder.name}. Rename this one."
                    yield owner.about(each, message)


@check(
    "md-object-name-length-check",
    "MAJOR",
    aliases="mdo-name-length MetadataObjectNameLength",
    bad=_with_attributes("АдресПоКоторомуПоставщикиПривозятТоварыЕслиОсновныеВоротаСкладаЗакрытыНаРемонтИлиУчет"),
    good=_with_attributes("ЗапаснойАдрес"),
)
def name_length(owner: Owner) -> Iterator[Found]:
    """A name is longer than 80 characters.

    The standards allow no more. Names become folders, and long paths break dumps and checkouts on Windows.
    """
    for each in own_parts(owner):
        if len(each.name) > LONGEST_NAME:
            yield owner.about(each, f"The name {each.name} is longer than {LONGEST_NAME} characters. Shorten it.")


@check(
    "md-object-name-unallowed-letter-check",
    "MINOR",
    aliases="mdo-ru-name-unallowed-letter",
    bad=_with_attributes("Объём"),
    good=_with_attributes("Объем"),
)
def unallowed_letter(owner: Owner) -> Iterator[Found]:
    """A name holds the letter ё.

    The standards ask for е in its place. To the platform they are different letters, so the name is easy to mistype
    and hard to search for.
    """
    for each in own_parts(owner):
        if "ё" in fold(each.name):
            yield owner.about(each, f"The name of {each.kind} {each.name} holds ё. Write е in its place.")
