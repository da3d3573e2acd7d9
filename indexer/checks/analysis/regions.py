"""The regions that 1C's standards give to each type of module."""

from indexer.bsl.standard_regions import (
    COMMAND_EVENTS,
    EVENTS,
    FORM_EVENTS,
    INITIALIZE,
    INTERNAL,
    ITEM_EVENTS,
    PRIVATE,
    PUBLIC,
    TABLE_EVENTS,
    VARIABLES,
    Standard,
)
from indexer.checks.analysis.forms import Binding
from indexer.checks.module import Module
from indexer.checks.sharing import once
from indexer.metadata.forms.events import COMMAND
from indexer.metadata.forms.kinds import FORM
from indexer.names import fold

_OF_FORM = (VARIABLES, PUBLIC, FORM_EVENTS, ITEM_EVENTS, TABLE_EVENTS, COMMAND_EVENTS, INTERNAL, PRIVATE, INITIALIZE)
_OF_OBJECT = (VARIABLES, PUBLIC, EVENTS, INTERNAL, PRIVATE, INITIALIZE)
_OF_MANAGER = (PUBLIC, EVENTS, INTERNAL, PRIVATE, INITIALIZE)
# In their order. The key is the owner's kind where the type of module is Module.
_ALLOWED = {
    "FormModule": _OF_FORM,
    "ManagerModule": _OF_MANAGER,
    "CommandModule": (EVENTS, PRIVATE),
    "CommonModule": (PUBLIC, INTERNAL, PRIVATE),
}
_BY_NAME = {fold(name): each for each in {*_OF_FORM, *_OF_OBJECT} for name in " ".join(each).split()}
_OF_TABLE = fold(TABLE_EVENTS.english), fold(TABLE_EVENTS.russian)


def standard_of(name: str) -> Standard | None:
    return TABLE_EVENTS if fold(name).startswith(_OF_TABLE) else _BY_NAME.get(fold(name))


def allowed_in(module: Module) -> tuple[Standard, ...]:
    return _ALLOWED.get(module.owner.kind if module.type == "Module" else module.type, _OF_OBJECT)


@once
def standard_sample(module: Module) -> str:
    """The name of the module's first standard region, which tells its language. Empty where it has none."""
    has_any = "#" in module.text and not module.preprocessor_faults
    return next((each.name for each in module.regions if standard_of(each.name)), "") if has_any else ""


def standards_at(module: Module, line: int) -> list[Standard]:
    """The outermost first."""
    return [found for region in module.regions_at(line) if (found := standard_of(region.name))]


def region_of(binding: Binding) -> Standard:
    of_item = TABLE_EVENTS if binding.table else ITEM_EVENTS
    return {FORM: FORM_EVENTS, COMMAND: COMMAND_EVENTS}.get(binding.kind, of_item)
