"""How a form's events are bound to its module."""

from collections.abc import Iterable, Iterator

from indexer.checks.analysis.forms import FORMS, Binding, bindings
from indexer.checks.analysis.terms import ATTACHABLE
from indexer.checks.model import Found
from indexer.checks.module import Module
from indexer.checks.owner import Owner
from indexer.checks.registry import check
from indexer.checks.rules.metadata.examples import command, form, handler
from indexer.metadata.forms.events import COMMAND
from indexer.names import fold


def _created(directive: str) -> dict[str, str]:
    module = f"""
        &{directive}
        Процедура ПриСозданииНаСервере(Отказ, СтандартнаяОбработка)
            Заголовок = "Товары";
        КонецПроцедуры"""
    return form(handler("OnCreateAtServer", "ПриСозданииНаСервере"), module=module)


def _shared(owner: Owner, found: Iterable[Binding]) -> Iterator[Found]:
    first: dict[str, Binding] = {}
    for each in found:
        procedure = each.handler.procedure
        other = first.setdefault(fold(procedure), each)
        if other is not each and not fold(procedure).startswith(ATTACHABLE):
            message = f"{procedure} handles both {_shown(other)} and {_shown(each)}. Give each its own handler."
            yield owner.at(owner.file("form") or owner.files[0], each.handler.line, message)


def _shown(binding: Binding) -> str:
    return binding.name if binding.kind == COMMAND else f"{binding.name}.{binding.handler.event}".lstrip(".")


@check(
    "form-items-single-event-handler-check",
    "TRIVIAL",
    is_on=False,
    only=FORMS,
    bad=form(handler("OnOpen", "ПриОткрытии"), handler("OnReopen", "ПриОткрытии")),
    good=form(handler("OnOpen", "ПриОткрытии"), handler("OnReopen", "ПриПовторномОткрытии")),
)
def shared_event_handler(owner: Owner) -> Iterator[Found]:
    """One procedure handles several events of a form or of its items.

    Whoever changes it for one event changes the others without knowing. Give each event its own handler, and let them
    call a common procedure. Handlers named Подключаемый_ are meant to be shared, and are not reported.
    """
    return _shared(owner, (each for each in bindings(owner) if each.kind != COMMAND))


@check(
    "form-commands-single-action-handler",
    "TRIVIAL",
    is_on=False,
    only=FORMS,
    bad=form(command("Найти", 1, "Найти"), command("Сбросить", 2, "Найти")),
    good=form(command("Найти", 1, "Найти"), command("Сбросить", 2, "Сбросить")),
)
def shared_command_handler(owner: Owner) -> Iterator[Found]:
    """One procedure is the action of several commands.

    It is often a copied command that still runs the original's code. Give each command its own handler, and let them
    call a common procedure.
    """
    return _shared(owner, (each for each in bindings(owner) if each.kind == COMMAND))


@check(
    "form-server-event-at-client", "CRITICAL", only="FormModule", bad=_created("НаКлиенте"), good=_created("НаСервере")
)
def server_event_at_client(module: Module) -> Iterator[Found]:
    """The handler of a server event is compiled for the client.

    The server does not have the procedure, so it never runs. Give it the directive &НаСервере.
    """
    handlers = (each.handler for each in bindings(module.owner))
    events = {fold(each.procedure): each.event for each in handlers if "AtServer" in each.event}
    elsewhere = {fold(method.name) for method in module.methods if method.directives != ["AtClient"]}
    for method in module.methods:
        if (key := fold(method.name)) in events and key not in elsewhere:
            yield Found(method.line, 1, f"{method.name} handles {events[key]}, so it must be compiled for the server.")
