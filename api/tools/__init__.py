"""The tools. Each module publishes its own when it is imported."""

from importlib import import_module
from pkgutil import iter_modules

from api.arguments import shown
from api.tool import TOOLS, Tool
from indexer.errors import NotFoundError
from indexer.names import did_you_mean


def all_tools() -> list[Tool]:
    return [TOOLS[name] for name in sorted(TOOLS)]


def find_tool(name: str) -> Tool:
    if name not in TOOLS:
        raise NotFoundError(
            f"Unknown tool: {shown(name)}.{did_you_mean(shown(name), TOOLS)} tools/list names them all."
        )
    return TOOLS[name]


for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
