"""Sends a query to a SPARQL endpoint, and to no other host."""

from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import parse_qs, urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from entailgraph.errors import ModelError

_SECONDS_TO_WAIT = 30
_HEADERS = {"Accept": "application/sparql-results+json", "User-Agent": "entailgraph"}
_SEE_OTHER = 303


def shown(address: str) -> str:
    """An address may carry a key in its query."""
    return urlsplit(address)._replace(query="").geturl()


def send(endpoint: str, query: str) -> bytes:
    """The SPARQL protocol's `query` parameter, under which an endpoint runs no update."""
    form = urlencode({"query": query})
    request = Request(endpoint, form.encode(), _HEADERS)
    try:
        with build_opener(_Redirects(form)).open(request, timeout=_SECONDS_TO_WAIT) as response:
            return bytes(response.read())
    except HTTPError as error:
        raise ModelError(
            f"The endpoint {shown(endpoint)} refused the query: {error.code} {error.reason}. Check"
            " its address in domain.toml."
        ) from error
    except (OSError, HTTPException, ValueError) as error:
        raise ModelError(
            f"The endpoint {shown(endpoint)} did not answer ({getattr(error, 'reason', error)})."
            " Check that it is running, and its address in domain.toml."
        ) from error


class _Redirects(HTTPRedirectHandler):
    """The standard handler turns a redirected POST into a GET without its form."""

    def __init__(self, form: str) -> None:
        self._form = form

    def redirect_request(
        self, req: Request, fp: Any, code: int, msg: str, headers: Any, newurl: str
    ) -> Request:
        old, new = urlsplit(req.full_url), urlsplit(newurl)
        if new.hostname != old.hostname or new.scheme not in (old.scheme, "https"):
            fp.close()
            raise ModelError(
                f"The endpoint {shown(req.full_url)} redirects to {shown(newurl)}, which was not"
                " sent the query. If you trust that address, put it in domain.toml."
            )
        if "query" in parse_qs(new.query):
            return Request(newurl, headers=_HEADERS)
        if code == _SEE_OTHER:
            query = "&".join(filter(None, (new.query, self._form)))
            return Request(new._replace(query=query).geturl(), headers=_HEADERS)
        return Request(newurl, self._form.encode(), _HEADERS)
