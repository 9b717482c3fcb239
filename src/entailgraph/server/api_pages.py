"""The page for trying the API, and its OpenAPI documentation. Nothing comes from a CDN."""

from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse

_OWN = Path(__file__).with_name("api_page")
_SWAGGER = Path(str(files("fastapi_offline"))) / "static"
PATHS = {
    "/": _OWN / "try.html",
    "/docs": _OWN / "docs.html",
    **{f"/static/{name}": _OWN / name for name in ("try.css", "try.js", "docs.js")},
    **{f"/static/{name}": _SWAGGER / name for name in ("swagger-ui.css", "swagger-ui-bundle.js")},
}

# Swagger UI styles its elements inline, and its icons are data.
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; base-uri 'none';"
    " form-action 'self'"
)


def add_pages(app: FastAPI) -> None:
    for path, file in PATHS.items():
        app.add_api_route(path, _sender(file), include_in_schema=False)


def _sender(file: Path) -> Callable[[], FileResponse]:
    return lambda: FileResponse(file, headers={"Content-Security-Policy": _POLICY})
