"""The standard regions themselves. A module that has none gets one finding, and not one for each method."""

from collections.abc import Iterator

from indexer.bsl.facts import Region
from indexer.bsl.standard_regions import PRIVATE, PUBLIC, TABLE_EVENTS, Standard
from indexer.checks.analysis.regions import allowed_in, standard_of, standard_sample
from indexer.checks.model import Found
from indexer.checks.module import Module
from indexer.checks.registry import check
from indexer.names import fold

_METHOD = """
        Процедура Учесть() Экспорт
            Сообщить("Учтено");
        КонецПроцедуры"""


def _within(region: str) -> str:
    return f"\n        #Область {region}{_METHOD}\n        #КонецОбласти"


@check(
    "module-structure-missing",
    "TRIVIAL",
    is_on=False,
    aliases="CodeOutOfRegion",
    bad=_METHOD,
    good=_within(PUBLIC.russian),
)
def no_standard_regions(module: Module) -> Iterator[Found]:
    """A module has none of the standard regions.

    The standards lay every module out in the same regions, which tell a reader what may be called from outside. The
    other checks of structure pass over such a module, so switch this one on where all modules must follow them.
    """
    if module.methods and not standard_sample(module) and not module.preprocessor_faults:
        names = ", ".join(each.named(module.methods[0].name) for each in allowed_in(module))
        yield Found(1, 1, f"The module has no standard region. Lay it out in those that it needs of: {names}.")


@check(
    "module-structure-top-region-check",
    "TRIVIAL",
    aliases="NonStandardRegion DuplicateRegion",
    bad=_within(PUBLIC.russian) + _within("Прочее").replace("Учесть", "Списать"),
    good=_within(PUBLIC.russian) + _within("СлужебныйПрограммныйИнтерфейс").replace("Учесть", "Списать"),
)
def top_region(module: Module) -> Iterator[Found]:
    """A module's top regions are not the standard ones, each once and in their order.

    Each type of module has its own set, and other regions go inside those. Readers and tools then find the interface
    and the handlers in the same place everywhere.
    """
    sample, allowed = standard_sample(module), allowed_in(module)
    seen: dict[tuple[object, ...], Standard] = {}
    for region in module.regions if sample else ():
        standard = standard_of(region.name)
        if module.method_at(region.first_line):
            continue
        if region.depth:
            if standard in allowed and not standard_of(module.regions_at(region.first_line)[0].name):
                yield _at(region, f"{region.name} is a standard region. Move it to the top level.")
        elif standard is None or standard not in allowed:
            advice = f"Move it into one, such as {PRIVATE.named(sample)}."
            yield _at(region, f"{region.name} is no standard region of this module. {advice}")
        else:
            conditions = module.conditions_at(region.first_line)
            key = conditions, standard, fold(region.name) if standard is TABLE_EVENTS else ""
            above = [each for its, each in seen.items() if its[0] == conditions]
            if key in seen:
                yield _at(region, f"The module has {region.name} twice. Join the two.")
            elif above and allowed.index(above[-1]) > allowed.index(standard):
                yield _at(region, f"{region.name} belongs above {above[-1].named(sample)}. Move it.")
            seen[key] = standard


@check(
    "region-empty-check",
    "TRIVIAL",
    aliases="module-region-empty EmptyRegion",
    bad=_within(PUBLIC.russian) + "\n\n        #Область СлужебныеПроцедурыИФункции\n        #КонецОбласти",
    good=_within(PUBLIC.russian),
)
def empty_region(module: Module) -> Iterator[Found]:
    """A region is empty.

    It promises code that is not there. Remove it. A region that holds a comment is not reported.
    """
    regions = module.regions if "#" in module.text and not module.preprocessor_faults else []
    bounds = {line for region in regions for line in (region.first_line, region.last_line)}
    reported_to = 0
    for region in regions:
        lines = ((at, module.lines[at - 1]) for at in range(region.first_line, region.last_line + 1))
        rest = (text.partition("//")[2] if at in bounds else text for at, text in lines)
        if region.first_line > reported_to and not any(map(str.strip, rest)):
            reported_to = region.last_line
            yield _at(region, f"The region {region.name} is empty. Remove it.")


def _at(region: Region, message: str) -> Found:
    return Found(region.first_line, 1, message)
