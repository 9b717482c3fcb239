"""What every server shares: who may call it, how it fails, and how it starts."""

import errno
import secrets
import socket
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders, QueryParams
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from entailgraph.errors import EntailgraphError, InputError, ModelError, ProjectError
from entailgraph.report.text import printable
from entailgraph.runtime.hosts import is_loopback

LOOPBACK = "127.0.0.1"
MOST_BYTES = 1_000_000

_STATUS = {ProjectError: 409, ModelError: 503}
# A response may set its own policy, to allow a script by its hash.
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'",
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def create_app(
    title: str,
    *,
    host: str = LOOPBACK,
    token: str | None = None,
    public: Collection[str] = (),
    most_bytes: int = MOST_BYTES,
    token_in_address: bool = False,
) -> FastAPI:
    """An app for `host` whose every failure is `{"error": message}`.

    With a `token`, each path but the `public` ones needs `Authorization: Bearer <token>`. With
    `token_in_address`, `?token=<token>` does as well, since a browser's links carry no header.
    """
    if not token and not is_loopback(host):
        raise InputError(
            f"Other machines can reach {host}, so the server needs a token. Give one, or listen"
            f" on {LOOPBACK}."
        )
    # FastAPI's documentation pages load their scripts from a CDN.
    app = FastAPI(title=title, docs_url=None, redoc_url=None)
    rules = (is_loopback(host), token, public, most_bytes, token_in_address)
    app.add_middleware(lambda app: _Guard(app, *rules))

    @app.exception_handler(EntailgraphError)
    def explain(request: Request, error: EntailgraphError) -> JSONResponse:
        return _failure(_STATUS.get(type(error), 400), str(error))

    @app.exception_handler(HTTPException)
    def refuse(request: Request, error: HTTPException) -> JSONResponse:
        return _failure(error.status_code, error.detail)

    @app.exception_handler(RequestValidationError)
    def name_faults(request: Request, error: RequestValidationError) -> JSONResponse:
        return _failure(422, "; ".join(map(_fault, error.errors()[:5])))

    return app


def _fault(fault: Mapping[str, Any]) -> str:
    is_blank = fault.get("ctx", {}).get("pattern") == r"\S"
    problem = "it is blank, and needs some text" if is_blank else fault["msg"]
    return f"{'.'.join(map(str, fault['loc']))}: {problem}"


def run(
    app: FastAPI, *, host: str = LOOPBACK, port: int, on_ready: Callable[[str], object]
) -> None:
    """Serve until interrupted. `on_ready` gets the address; port 0 takes any free one."""
    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        name = f"[{host}]" if ":" in host else host
        on_ready(f"http://{name}:{listener.getsockname()[1]}")
        config = uvicorn.Config(app, log_level="warning", server_header=False, ws="none")
        uvicorn.Server(config).run([listener])


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        is_taken = getattr(error, "errno", None) == errno.EADDRINUSE
        reason = "the port is in use" if is_taken else error
        raise InputError(
            f"Cannot listen on {host}, port {port}: {reason}. Choose another with --port, or"
            " --port 0 for any free one."
        ) from error


def _failure(status: int, message: str) -> JSONResponse:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return JSONResponse({"error": printable(message)}, status, headers)


@dataclass(frozen=True)
class _Guard:
    app: ASGIApp
    is_local: bool
    token: str | None
    public: Collection[str]
    most_bytes: int
    token_in_address: bool

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > self.most_bytes:
                raise HTTPException(413, self._too_large)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        responder = self._refusal(scope) or self.app
        await responder(scope, receive_within_limit, send_with_headers)

    @property
    def _too_large(self) -> str:
        return f"The request is over {self.most_bytes:,} bytes. Send less at a time."

    def _has_token(self, token: str, scope: Scope) -> bool:
        scheme, _, given = Headers(scope=scope).get("authorization", "").partition(" ")
        offered = [given.encode("latin-1")] * (scheme.lower() == "bearer")
        if self.token_in_address:
            offered.append(QueryParams(scope["query_string"]).get("token", "").encode())
        return any(secrets.compare_digest(one, token.encode()) for one in offered)

    def _refusal(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        name, _, port = host.rpartition(":")
        # Another site can point its own name at this machine, and so become the "same origin".
        if self.is_local and not is_loopback(name if port.isdigit() else host):
            return _failure(403, f"This server answers only to localhost and {LOOPBACK}.")
        if headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            return _failure(403, "Requests from other sites' pages are refused.")
        if (
            self.token
            and scope["path"] not in self.public
            and not self._has_token(self.token, scope)
        ):
            advice = "Open the whole address that the command printed, or send"
            start = advice if self.token_in_address else "Send"
            return _failure(401, f"{start} the server's token as: Authorization: Bearer <token>")
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > self.most_bytes:
            return _failure(413, self._too_large)
        return None
