"""A domain's RDF data, in an embedded store or behind an endpoint. It is only ever read."""

import re
from collections.abc import Iterable

from entailgraph.errors import InputError, ModelError
from entailgraph.questions import endpoint
from entailgraph.questions.domain import Domain, calls_a_service
from entailgraph.sources.files import check_file

try:
    import pyoxigraph as rdf
except ModuleNotFoundError as error:
    raise InputError("Answering needs an extra: pip install '.[ask]'") from error

Term = rdf.NamedNode | rdf.BlankNode | rdf.Literal
Literal = rdf.Literal
NamedNode = rdf.NamedNode
Solution = dict[str, Term]

_PAGE = 100_000
# Endpoints cap their answers at round numbers of rows.
_ROUND = 50


class RdfStore:
    """Checks the domain's pieces of SPARQL, and runs SELECT queries made of them."""

    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._store = rdf.Store()
        self._caps: set[int] = set()
        pieces = {f"relation {name!r}": one.sparql for name, one in domain.relations.items()}
        pieces |= {f"type {name!r}": one.sparql for name, one in domain.types.items()}
        for name, sparql in pieces.items():
            self._check(sparql, f"{domain.file}: the {name}")
        if domain.endpoint is None:
            self._load()
        elif not re.match(r"https?://[^\s/@]+(/\S*)?$", domain.endpoint):
            raise InputError(
                f"{domain.file}: the endpoint must be an http:// or https:// address, with no"
                " spaces and no user name."
            )

    def with_prefixes(self, query: str) -> str:
        """The query after the prefixes that it uses, so that it runs anywhere."""
        used = (p for p in self._domain.prefixes if re.search(rf"(?<!\w){re.escape(p)}:", query))
        return "".join(f"PREFIX {p}: <{self._domain.prefixes[p]}>\n" for p in used) + query

    def select(self, query: str) -> list[Solution]:
        if self._domain.endpoint:
            return _fetch(self._domain.endpoint, query)
        try:
            return _solutions(self._store.query(query, use_default_graph_as_union=True))
        except (SyntaxError, OSError, RuntimeError) as error:
            raise InputError(
                f"The pieces of {self._domain.file} make a query that fails ({error}):\n{query}"
            ) from error

    def select_all(self, query: str, *, most: int) -> list[Solution]:
        """Up to `most` rows of a DISTINCT query with ORDER BY, and without prefixes or LIMIT.

        An endpoint may cut an answer short without saying so: only an empty page marks the end.
        """
        if not (address := self._domain.endpoint):
            return self.select(self.with_prefixes(f"{query}\nLIMIT {most}"))
        rows: list[Solution] = []
        seen: set[str] = set()
        last = 0
        while len(rows) < most:
            # Some endpoints refuse a large OFFSET beside ORDER BY, but not around it.
            limits = f"LIMIT {min(_PAGE, most - len(rows))} OFFSET {len(rows)}"
            if not (page := self.select(self.with_prefixes(f"SELECT * {{ {query} }} {limits}"))):
                break
            if seen.issuperset(printed := set(map(str, page))):
                raise ModelError(
                    f"The endpoint {endpoint.shown(address)} ignores OFFSET, so its data cannot be"
                    " read whole. Export the data to a .ttl file, and name that with `data`."
                )
            self._caps.add(last)
            rows, last = rows + page, len(page)
            seen |= printed
        return rows[:most]

    def may_be_cut(self, rows: list[Solution]) -> bool:
        is_suspect = len(rows) in self._caps or len(rows) % _ROUND == 0
        return bool(self._domain.endpoint and rows and is_suspect)

    def _check(self, sparql: str, where: str) -> None:
        # The store would call the address, and only the named endpoint may see a question.
        if calls_a_service(sparql):
            raise InputError(f"{where} uses SERVICE. Name the endpoint with `endpoint` instead.")
        try:
            self._store.query(self.with_prefixes(f"SELECT * WHERE {{ {sparql}\n}}"))
        except (SyntaxError, ValueError) as error:
            raise InputError(
                f"{where} has SPARQL that cannot stand inside WHERE {{ }}: {sparql!r}. Check its"
                f" punctuation and prefixes. The parser says: {str(error)[:200]}"
            ) from error
        except RuntimeError as error:
            # An endpoint may have functions that the embedded store lacks.
            if not self._domain.endpoint:
                raise InputError(f"{where} has SPARQL that cannot run: {error}") from error

    def _load(self) -> None:
        if not self._domain.data:
            raise InputError(f"{self._domain.file} has no data. Add a .ttl file, or an endpoint.")
        for path in self._domain.data:
            check_file(path)
            kind = rdf.RdfFormat.from_extension(path.suffix[1:]) or rdf.RdfFormat.TURTLE
            try:
                content = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
                quads = rdf.parse(content, kind, base_iri=f"urn:x-data:/{kind.file_extension}/")
                self._store.extend(_named(quads, str(self._domain.data.index(path))))
            except SyntaxError as error:
                raise InputError(f"{path} is not valid {kind.name}: {error.msg}") from error


def _named(quads: Iterable[rdf.Quad], file: str) -> Iterable[rdf.Quad]:
    """A query cannot refer to a blank node, so each gets a name, the same on every run."""
    names: dict[rdf.BlankNode, rdf.NamedNode] = {}

    def name(node: rdf.BlankNode) -> rdf.NamedNode:
        return names.setdefault(node, rdf.NamedNode(f"urn:x-blank:{file}:{len(names)}"))

    for quad in quads:
        subject = name(quad.subject) if isinstance(quad.subject, rdf.BlankNode) else quad.subject
        value = name(quad.object) if isinstance(quad.object, rdf.BlankNode) else quad.object
        yield rdf.Quad(subject, quad.predicate, value)


def _fetch(address: str, query: str) -> list[Solution]:
    content = endpoint.send(address, query)
    try:
        return _solutions(rdf.parse_query_results(content, rdf.QueryResultsFormat.JSON))
    except (SyntaxError, ValueError) as error:
        raise ModelError(
            f"The endpoint {endpoint.shown(address)} did not send SPARQL results as JSON. Check its"
            " address in domain.toml."
        ) from error


def _solutions(results: object) -> list[Solution]:
    if not isinstance(results, rdf.QuerySolutions):
        raise SyntaxError("not the result of a SELECT")
    names = [variable.value for variable in results.variables]
    return [
        {name: term for name in names if isinstance(term := solution[name], Term)}
        for solution in results
    ]
