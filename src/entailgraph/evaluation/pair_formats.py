"""Reads pairs from tables and from the benchmarks' own formats."""

import io
import json
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl, Locator

from defusedxml import DefusedXmlException, sax

from entailgraph.engines.training.labels import standardised
from entailgraph.errors import InputError
from entailgraph.sources.files import checked_text, read_bytes, read_text
from entailgraph.sources.items import PairRow, read_pairs
from entailgraph.sources.reader import Data, as_table
from entailgraph.sources.table import Row, Table

XML_PAIR = ", pair "

# The columns of SICK and MED, as those of a pair table.
_COLUMNS = {
    "id": ("pair_ID", "pairID"),
    "text": ("sentence_A", "sentence1"),
    "hypothesis": ("sentence_B", "sentence2"),
    "label": ("entailment_judgment", "gold_label"),
    "topic": ("genre",),
}


def read_any_pairs(
    data: Data, *, labelled: bool = False, id: str | None = None, hypothesis: str | None = None
) -> list[PairRow]:
    """Each row's `topic` is its task. With `hypothesis`, the table needs only texts."""
    path = Path(data) if isinstance(data, str | os.PathLike) else None
    if hypothesis is not None:
        return _against(as_table(data, ("text", "label")), hypothesis, labelled, id)
    suffix = path.suffix.lower() if path else ""
    rows = []
    if path and suffix == ".xml":
        rows = _read_xml(path, labelled)
    elif path and suffix in (".txt", ".tsv", ".jsonl"):
        rows = _read_answers(path) if suffix == ".jsonl" else _read_tabbed(path)
    if not rows:
        return _with_tasks(data, labelled, id)
    for row in rows:
        for name in ("text", "hypothesis", "label")[: 2 + labelled]:
            if not checked_text(getattr(row, name), row.origin):
                raise InputError(f"{row.origin} has no {name}. Fill it in, or remove the pair.")
    return rows


def _with_tasks(data: Data, labelled: bool, id: str | None) -> list[PairRow]:
    if not isinstance(data, str | os.PathLike):
        return read_pairs(data, labelled=labelled, id=id)
    rows = read_pairs(data, labelled=labelled, id=id)
    table = as_table(data, ("text", "hypothesis", "label", "topic"))
    task = table.find(("topic", "task"))
    return [replace(row, topic=cells[task]) for row, cells in zip(rows, table.rows, strict=True)]


def _against(table: Table, hypothesis: str, labelled: bool, id: str | None) -> list[PairRow]:
    records = [{**row.cells, "hypothesis": hypothesis} for row in table.rows]
    table.require("text", "premise", "sentence1")
    rows = read_pairs(records, labelled=labelled, id=id)
    return [replace(row, origin=own.origin) for row, own in zip(rows, table.rows, strict=True)]


def _read_tabbed(path: Path) -> list[PairRow]:
    """SICK and MED are split on tabs alone: their quotation marks are text."""
    header, *lines = read_text(path).splitlines() or [""]
    names = header.split("\t")
    if not {"sentence_A", "sentence1_parse"} & set(names):
        return []
    columns = {
        key: next((name for name in options if name in names), None)
        for key, options in _COLUMNS.items()
    }
    rows = []
    for number, line in enumerate(lines, 2):
        if line.strip():
            row = Row(f"{path}, line {number}", dict(zip(names, line.split("\t"), strict=False)))
            values = {key: row[column].strip() for key, column in columns.items()}
            values["id"] = values["id"] or str(number - 1)
            values["topic"] = next(
                (part for part in values["topic"].split(":") if "monotone" in part), values["topic"]
            )
            rows.append(PairRow(origin=row.origin, **values))
    return rows


def _read_answers(path: Path) -> list[PairRow]:
    """A student's answer is the text, and the question's first reference is the hypothesis."""
    lines = read_text(path).split("\n")
    if '"references"' not in lines[0] or '"answer"' not in lines[0]:
        return []
    rows = []
    for number, line in enumerate(lines, 1):
        origin = f"{path}, line {number}"
        try:
            if line.strip():
                one = json.loads(line)
                label = one.get("label5") or one.get("label3") or one.get("label") or ""
                sides = (one["answer"].strip(), one["references"][0]["text"].strip())
                key, question = str(one.get("id", number)), str(one.get("question_id", ""))
                rows.append(PairRow(key, *sides, origin, str(label), question))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(
                f"{origin} is not a student answer: a JSON object with answer and references."
            ) from error
    return rows


def _read_xml(path: Path, labelled: bool) -> list[PairRow]:
    reader = _XmlPairs(path)
    parser = sax.make_parser()
    # RTE files name a DTD. It is never fetched, and naming it is no fault.
    parser.forbid_external = False
    parser.setFeature("http://xml.org/sax/features/external-general-entities", False)
    parser.setContentHandler(reader)
    try:
        parser.parse(io.BytesIO(read_bytes(path)))
    except SAXParseException as error:
        place = f"{path}, line {error.getLineNumber()}, column {error.getColumnNumber()}"
        raise InputError(f"{place} is not well-formed XML: {error.getMessage()}.") from error
    except (DefusedXmlException, LookupError, ValueError) as error:
        raise InputError(
            f"{path} declares entities or an unknown encoding. Save it as plain UTF-8 XML."
        ) from error
    if not reader.pairs and not reader.answers:
        raise InputError(
            f"{path} has no pairs. RTE XML has <pair> with <t> and <h>; student answers have"
            " <referenceAnswer> and <studentAnswer>."
        )
    return reader.answers or (standardised(reader.pairs) if labelled else reader.pairs)


class _XmlPairs(ContentHandler):
    def __init__(self, path: Path) -> None:
        self.pairs: list[PairRow] = []
        self.answers: list[PairRow] = []
        self._path = path
        self._place = Locator()
        self._opened: dict[str, tuple[str, dict[str, str]]] = {}
        self._texts: dict[str, list[str]] = {}
        self._characters: list[str] = []

    def setDocumentLocator(self, locator: Locator) -> None:
        self._place = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        origin = f"{self._path}, line {self._place.getLineNumber()}"
        self._opened[name] = origin, {key.lower(): value for key, value in attrs.items()}
        if name in ("pair", "question"):
            self._texts = {}
        if name in ("t", "h", "referenceAnswer", "studentAnswer"):
            self._characters = []

    def characters(self, content: str) -> None:
        self._characters.append(content)

    def endElement(self, name: str) -> None:
        origin, attributes = self._opened[name]
        if name in ("t", "h", "referenceAnswer", "studentAnswer"):
            self._texts.setdefault(name, []).append(" ".join("".join(self._characters).split()))
        if name == "pair":
            self.pairs += self._pairs(origin, attributes)
        elif name == "studentAnswer":
            sides = self._texts[name][-1], self._texts.get("referenceAnswer", [""])[0]
            question = self._opened.get("question", ("", {}))[1].get("id", "")
            key = attributes.get("id", str(len(self.answers) + 1))
            self.answers.append(
                PairRow(key, *sides, origin, attributes.get("accuracy", ""), question)
            )

    def _pairs(self, origin: str, attributes: dict[str, str]) -> Iterator[PairRow]:
        key = attributes.get("id", str(len(self.pairs) + 1))
        text, hypothesis = (" ".join(self._texts.get(side, [])) for side in "th")
        label = attributes.get("entailment") or attributes.get("value", "")
        task = attributes.get("task", "")
        yield PairRow(key, text, hypothesis, f"{origin}{XML_PAIR}{key}", label.strip(), task)
