"""The combinations of a common module's flags that 1C's standards allow."""

from typing import Literal

from indexer.errors import RequestError
from indexer.metadata.objects import Value

ModuleKind = Literal["Server", "ServerCall", "ClientManaged", "ClientOrdinary", "ClientServer", "Global"]
Reuse = Literal["DontUse", "DuringRequest", "DuringSession"]

_CLIENT = "clientManagedApplication clientOrdinaryApplication"
_FLAGS: dict[ModuleKind, str] = {
    "Server": "server externalConnection clientOrdinaryApplication",
    "ServerCall": "server serverCall",
    "ClientManaged": _CLIENT,
    "ClientOrdinary": "clientOrdinaryApplication",
    "ClientServer": f"server externalConnection {_CLIENT}",
    "Global": f"global {_CLIENT}",
}


def module_preset(
    kind: ModuleKind | None, server_call: bool, privileged: bool, reuse: Reuse | None
) -> tuple[ModuleKind, dict[str, Value]]:
    """The kind that the arguments come to, and all of its flags."""
    kind = kind or "Server"
    if server_call and kind not in ("Server", "ServerCall"):
        raise RequestError(f"serverCall does not go with commonModuleKind {kind}. Use Server or ServerCall.")
    kind = "ServerCall" if server_call else kind
    if privileged and kind != "Server":
        raise RequestError(f"privileged does not go with a {kind} module. Use commonModuleKind Server.")
    if kind == "Global" and reuse not in (None, "DontUse"):
        raise RequestError(f"returnValuesReuse {reuse} does not go with a Global module. Use another commonModuleKind.")
    chosen = ["server", "privileged"] if privileged else _FLAGS[kind].split()
    flags: dict[str, Value] = {name: name in chosen for name in " ".join([*_FLAGS.values(), "privileged"]).split()}
    return kind, flags | {"returnValuesReuse": reuse or "DontUse"}
