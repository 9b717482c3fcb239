"""The explorer as one HTML document, whether it is served or sent as a file."""

import base64
import hashlib
import html
import json
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from entailgraph.report.contents import Report
from entailgraph.report.payload import payload_of

_ASSETS = files("entailgraph.report") / "explorer"
_STYLES = ("layout", "parts")
# They are joined into one module, in this order.
_SCRIPTS = (
    "dom", "statistics", "data", "scope", "route", "places", "trends", "findings", "charts",
    "drawing", "themes", "lists", "quotes", "filters", "words", "server", "editing", "corrections",
    "overview", "statement", "analyses", "coverage", "search", "review", "app",
)  # fmt: skip


def page_of(payload: Mapping[str, Any]) -> tuple[str, str]:
    """The document, and the content security policy that lets only its own code run."""
    style = "\n".join(_asset(f"{name}.css") for name in _STYLES)
    script = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:;"
        " base-uri 'none'; form-action 'none'" + "; connect-src 'self'" * ("editing" in payload)
    )
    data = json.dumps(payload, ensure_ascii=False, separators=(",", ":"))
    document = Template(_asset("page.html")).substitute(
        title=html.escape(payload["title"]),
        policy=policy,
        style=style,
        script=script,
        data=data.replace("<", "\\u003c"),
    )
    return document, policy


def write_html(report: Report, path: Path) -> None:
    path.write_text(page_of(payload_of(report))[0], encoding="utf-8")


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
