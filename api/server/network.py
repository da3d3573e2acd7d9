"""The thread that answers on both ports."""

import asyncio
import gc
import logging
import socket
import ssl
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

import uvicorn
from starlette.datastructures import Headers
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from api.access.tokens import Token
from api.server.admitted import while_admitted
from api.server.control import LONGEST_LINE_BYTES, Control
from api.server.guard import Guard, presented, unauthorized
from api.server.loopback import listen, mcp_url
from api.server.metrics import metrics_page
from api.server.service import make_service
from api.server.state import State
from api.version import VERSION

if TYPE_CHECKING:
    from api.server.protocol import Protocol

# The SDK's import holds the interpreter's lock, so the first scan and the start of the workers go before it.
_HEAD_START_SECONDS = 1
# A command holds one while it waits, as for consent. asyncio's own six on two cores would leave none to stop with.
_MOST_THREADS = 64
_FOR_PROGRAMS = ("/mcp", "/metrics")

_log = logging.getLogger(__name__)


class Port(NamedTuple):
    listener: socket.socket
    tls: ssl.SSLContext | None


class Network(threading.Thread):
    def __init__(self, state: State, guard: Guard, http: Port | None, control: Port, secret: str) -> None:
        super().__init__(name="network", daemon=True)
        self._state = state
        self._guard = guard
        self._ports = http, control
        self._secret = secret
        self._service = make_service(state)
        self._loaded: asyncio.Future[tuple[Protocol, ASGIApp]]
        self._console_app: ASGIApp | None = None
        self._loading_console = asyncio.Lock()
        self._spare: Port | None = None  # opened for the console, by a server that had no port of HTTP
        self._opening_spare = threading.Lock()
        self._service.desk.address = self._console_address

    def run(self) -> None:
        try:
            # Windows' default loop closes a port for good when one client hangs up before it is accepted.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(self._serve())
        except Exception:
            _log.exception("The server cannot go on")
        finally:
            self._state.stopping.set()

    async def _serve(self) -> None:
        loop = asyncio.get_running_loop()
        loop.set_default_executor(ThreadPoolExecutor(_MOST_THREADS, "command"))
        self._loaded = loop.create_future()
        http, (own, own_tls) = self._ports
        control = Control(self._state, self._service, self._secret, self._protocol)
        listener = await asyncio.start_server(control.handle, sock=own, ssl=own_tls, limit=LONGEST_LINE_BYTES)
        options: dict[str, Any] = {
            "lifespan": "off",
            "log_config": None,
            "access_log": False,
            "timeout_graceful_shutdown": 2,
        }
        if http and http.tls:
            options["ssl_context_factory"] = lambda *_: http.tls
        web = uvicorn.Server(uvicorn.Config(self._answer, interface="asgi3", ws="none", **options))
        async with asyncio.TaskGroup() as tasks:
            hosting = tasks.create_task(self._host_protocol())
            serving = None
            while not self._state.stopping.is_set():
                if serving is None and (port := http or self._spare):
                    serving = tasks.create_task(web.serve([port.listener]))
                await asyncio.sleep(0.1)
            listener.close()
            hosting.cancel()
            web.should_exit = True

    def _console_address(self) -> str:
        settings, http = self._state.settings, self._ports[0]
        # An authority's certificate is for the public name, and a browser would refuse it under another.
        host = settings.public_names[0] if settings.tls_certificate and settings.public_names else settings.host
        if http is None:
            with self._opening_spare:
                host = "127.0.0.1"
                http = self._spare = self._spare or Port(listen(host, 0), None)
        return mcp_url(host, http.listener.getsockname()[1], is_secure=bool(http.tls)).removesuffix("/mcp")

    async def _host_protocol(self) -> None:
        while not self._state.opening.done():
            await asyncio.sleep(0.02)
        for _ in range(10):
            if not self._state.is_ready:
                await asyncio.sleep(_HEAD_START_SECONDS / 10)
        module = await asyncio.to_thread(partial(import_module, "api.server.protocol"))
        protocol = module.Protocol(self._service)
        app = protocol.http_app()
        gc.freeze()  # all is imported by now, and a full collection would pause every call to look through it
        async with app.router.lifespan_context(app):
            self._loaded.set_result((protocol, app))
            with suppress(asyncio.CancelledError):
                await asyncio.Event().wait()

    async def _protocol(self) -> "Protocol":
        return (await asyncio.shield(self._loaded))[0]

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, tokens = Headers(scope=scope), self._guard.tokens()
        token = presented(headers, tokens or ())
        is_console = scope["path"].rstrip("/") not in _FOR_PROGRAMS
        if refusal := self._guard.misdirected(headers, is_console=is_console):
            await refusal(scope, receive, send)
        elif scope["path"] == "/health":
            await self._health(tokens)(scope, receive, send)
        elif is_console:
            await (await self._console())(scope, receive, send)
        elif tokens is not None and token is None:
            await unauthorized()(scope, receive, send)
        else:
            route = partial(self._metrics if scope["path"] == "/metrics" else self._mcp, token)
            await while_admitted(partial(self._guard.still_admits, token), route, scope, receive, send)

    async def _console(self) -> ASGIApp:
        """It is loaded on the first visit, as most servers never have one."""
        async with self._loading_console:
            if self._console_app is None:
                module = await asyncio.to_thread(partial(import_module, "api.console.app"))
                self._console_app = module.Console(self._state, self._service, self._guard)
            return self._console_app

    def _health(self, tokens: tuple[Token, ...] | None) -> Response:
        """A server whose tokens are all gone can serve nobody."""
        failure = self._state.failure
        ready = self._state.is_ready and self._loaded.done() and tokens != () and not failure
        more = {"version": VERSION, **({"failure": failure} if failure else {})} if tokens is None else {}
        return JSONResponse({"status": "ok", "live": True, "ready": ready, **more})

    async def _metrics(self, token: Token | None, scope: Scope, receive: Receive, send: Send) -> None:
        response: Response = PlainTextResponse("Use GET.", 405, {"Allow": "GET, HEAD"})
        if scope["method"] in ("GET", "HEAD"):
            page, content_type = await asyncio.to_thread(metrics_page, self._service, token.limit if token else None)
            response = Response(page, media_type=content_type)
        await response(scope, receive, send)

    async def _mcp(self, token: Token | None, scope: Scope, receive: Receive, send: Send) -> None:
        protocol, app = await asyncio.shield(self._loaded)
        with self._state.in_use():
            await app(protocol.with_token(scope, token), receive, send)
