"""A domain: where its data is, its entity types, and its relations with their patterns."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

from entailgraph.errors import InputError
from entailgraph.language.tables import TABLES
from entailgraph.sources.files import read_text
from entailgraph.sources.table import listed

FORMAT = 1
FILE = "domain.toml"
SHIPPED = {"cinema": Path(__file__).parents[1] / "data" / "cinema"}
DATE, WEEKDAY, TIME = "DATE", "WEEKDAY", "TIME"
SLOT = re.compile(r"\[([A-Z][A-Z0-9_]*)\]")

_PREFIXES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
# Strings, addresses and comments come first, so that a question mark in one is no variable.
_SPARQL_TOKEN = re.compile(
    r'''"""[\s\S]*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|<[^<>\s]*>|\#.*|[?$](\w+)'''
)


@dataclass(frozen=True)
class EntityType:
    """Things that a question can name. `sparql` binds the type's variable, and ?label."""

    name: str
    sparql: str
    noun: str
    """What stands for one in a pattern, shared by types that take the same names."""
    needs_all: bool
    """Whether naming two means both, as with actors, or either, as with cinemas."""


@dataclass(frozen=True)
class Relation:
    """With an `answer` it is something to ask for. Without, it narrows the answer down."""

    name: str
    sparql: str
    answer: tuple[str, ...]
    patterns: tuple[tuple[str, str], ...]
    """Each pattern's language and text."""

    @property
    def variables(self) -> list[str]:
        """The variables in capitals, which join relations. All others are its own."""
        found = (match[1] for match in _SPARQL_TOKEN.finditer(self.sparql))
        return list(dict.fromkeys(name for name in found if name and name.isupper()))

    def takes(self, slot: str) -> bool:
        return slot in self.variables or (slot == DATE and WEEKDAY in self.variables)


@dataclass(frozen=True)
class Domain:
    file: Path
    data: tuple[Path, ...]
    endpoint: str | None
    prefixes: Mapping[str, str]
    types: Mapping[str, EntityType]
    relations: Mapping[str, Relation]
    ignore: tuple[str, ...]
    """Words that add no constraint here, such as "movie" in a domain of movies."""
    first_hour: int
    """A bare hour before it is taken as p.m."""

    def noun(self, slot: str) -> str:
        return self.types[slot].noun if slot in self.types else slot

    @cached_property
    def name_cues(self) -> set[str]:
        """The words that the patterns use only before a name."""
        texts = (text for one in self.relations.values() for _, text in one.patterns)
        pairs = [pair for text in texts for pair in pairwise([*re.findall(r"\[?\w+", text), ""])]
        others = {word.lower() for word, after in pairs if after[1:] not in self.types}
        return {word.lower() for word, _ in pairs} - others


def renamed(sparql: str, own: str, names: Mapping[str, str]) -> str:
    """The piece with `own` after each private variable, and shared ones renamed by `names`."""

    def rename(match: re.Match[str]) -> str:
        if not (name := match[1]):
            return match[0]
        return f"?{names.get(name, name)}" if name.isupper() else f"?{name}_{own}"

    return _SPARQL_TOKEN.sub(rename, sparql)


def calls_a_service(sparql: str) -> bool:
    bare = _SPARQL_TOKEN.sub(" ", sparql)
    return bool(re.search(r"(?<![\w:-])service(?:silent)?(?![\w:-])", bare, re.IGNORECASE))


def find_domain(name: str | Path) -> Path:
    """The folder named, or the shipped domain of that name."""
    folder = Path(name)
    if not folder.exists() and str(name) in SHIPPED:
        return SHIPPED[str(name)]
    return folder.parent if folder.name == FILE else folder


def read_domain(folder: Path) -> Domain:
    file = folder / FILE
    if not file.is_file():
        raise InputError(f"{folder} has no {FILE}. Name a domain's folder, or: {listed(SHIPPED)}.")
    try:
        stored = tomllib.loads(read_text(file))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{file} is not valid TOML: {error}.") from error
    if isinstance(version := stored.get("format", FORMAT), int) and version > FORMAT:
        raise InputError(
            f"{file} has format {version}, and this version reads up to {FORMAT}."
            " Upgrade entailgraph."
        )
    tables = dict.fromkeys(("prefixes", "types", "relations"), dict)
    kinds = {"format": int, "first_hour": int, "endpoint": str, **tables}
    _check(stored, f"{file}", kinds, ("data", "ignore"))
    if not 0 <= (first_hour := stored.get("first_hour", 0)) <= 12:
        raise InputError(f"{file} has first_hour = {first_hour}. It must be from 0 to 12.")
    _check(prefixes := stored.get("prefixes", {}), f"{file}", dict.fromkeys(prefixes, str))
    data = [folder / name for name in _texts(stored, "data")]
    if data and "endpoint" in stored:
        raise InputError(f"{file} names both data and an endpoint. Keep one.")
    if not stored.get("relations"):
        raise InputError(f"{file} has no relations. Add a [relations.NAME] table for each.")
    return Domain(
        file,
        tuple(data or ([] if "endpoint" in stored else sorted(folder.glob("*.ttl")))),
        stored.get("endpoint"),
        _PREFIXES | prefixes,
        {name: _type(name, entry, file) for name, entry in stored.get("types", {}).items()},
        {name: _relation(name, entry, file) for name, entry in stored["relations"].items()},
        _texts(stored, "ignore"),
        first_hour,
    )


def _type(name: str, entry: Any, file: Path) -> EntityType:
    where = f"{file}: the type {name!r}"
    _check(entry, where, dict.fromkeys(("class", "label", "sparql", "noun", "several"), str))
    if not SLOT.fullmatch(f"[{name}]") or name in (DATE, WEEKDAY, TIME):
        raise InputError(f"{where} needs a name in capitals, other than DATE, WEEKDAY and TIME.")
    if ("class" in entry) == ("sparql" in entry):
        raise InputError(f"{where} needs either a class or a piece of sparql.")
    if entry.get("several", "any") not in ("any", "all"):
        raise InputError(f"{where} has several = {entry['several']!r}. Choose 'any' or 'all'.")
    label = entry.get("label", "rdfs:label|skos:prefLabel|skos:altLabel")
    sparql = entry.get("sparql") or f"?{name} a {entry.get('class')} ; {label} ?label ."
    return EntityType(name, sparql, entry.get("noun", name).upper(), entry.get("several") == "all")


def _relation(name: str, entry: Any, file: Path) -> Relation:
    where = f"{file}: the relation {name!r}"
    _check(entry, where, {"sparql": str}, ("answer", *TABLES))
    patterns = tuple((code, text) for code in TABLES for text in _texts(entry, code))
    answer = tuple(variable.lstrip("?") for variable in _texts(entry, "answer"))
    relation = Relation(name, entry.get("sparql", "").strip(), answer, patterns)
    if not relation.variables:
        raise InputError(f"{where} needs sparql with a variable in capitals, such as ?MOVIE.")
    if not patterns:
        raise InputError(f"{where} has no patterns. List them under {', '.join(TABLES)}.")
    has = f"Its sparql has: {listed(relation.variables)}."
    for variable in answer:
        if variable not in relation.variables:
            raise InputError(f"{where} answers with {variable!r}, which it does not bind. {has}")
    for _, text in patterns:
        if re.search(r"[\[\]]", SLOT.sub("", text)) or not re.search(r"\w", text):
            raise InputError(
                f"{where} has the broken pattern {text!r}. A pattern is words, with slots in"
                " capitals and square brackets, such as [MOVIE]."
            )
        for slot in SLOT.findall(text):
            if not relation.takes(slot):
                raise InputError(f"{where} has no variable for [{slot}] in {text!r}. {has}")
    return relation


def _check(entry: Any, where: str, kinds: Mapping[str, type], lists: Iterable[str] = ()) -> None:
    """`lists` are the keys that hold a text or several."""
    if not isinstance(entry, dict):
        raise InputError(f"{where} must be a table of keys and values.")
    for key, value in entry.items():
        if key in lists:
            values = value if isinstance(value, list) else [value]
            if not all(isinstance(one, str) for one in values):
                raise InputError(f"{where} has {key} = {value!r}. It must be a list of texts.")
        elif key not in kinds:
            known = listed([*kinds, *lists])
            raise InputError(f"{where} has the unknown key {key!r}. The keys are: {known}.")
        elif not isinstance(value, kinds[key]):
            kind = {str: "a text", int: "a number", dict: "a table"}[kinds[key]]
            raise InputError(f"{where} has {key} = {value!r}. It must be {kind}.")


def _texts(entry: Mapping[str, Any], key: str) -> tuple[str, ...]:
    value = entry.get(key, ())
    return (value,) if isinstance(value, str) else tuple(value)
