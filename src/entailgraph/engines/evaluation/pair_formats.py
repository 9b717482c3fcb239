"""Reads pairs from tables and from the benchmarks' own formats."""

import json
import os
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from entailgraph.engines.training.labels import standardised
from entailgraph.errors import InputError
from entailgraph.sources.files import checked_text, read_bytes, read_text
from entailgraph.sources.items import PairRow, read_pairs
from entailgraph.sources.reader import Data, as_table
from entailgraph.sources.table import Table

XML_PAIR = ", pair "

# The columns of SICK and MED, as those of a pair table.
_COLUMNS = {
    "pair_ID": "id",
    "sentence_A": "text",
    "sentence_B": "hypothesis",
    "pairID": "id",
    "sentence1": "text",
    "sentence2": "hypothesis",
    **dict.fromkeys(("entailment_judgment", "gold_label"), "label"),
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
        return read_pairs(data, labelled=labelled, id=id)
    for row in rows:
        for name in ("text", "hypothesis", "label")[: 2 + labelled]:
            if not checked_text(getattr(row, name), row.origin):
                raise InputError(f"{row.origin} has no {name}. Fill it in, or remove the pair.")
    return rows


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
    names, rows = [_COLUMNS.get(name, name) for name in names], []
    for number, line in enumerate(lines, 2):
        if line.strip():
            cells = defaultdict(str, zip(names, map(str.strip, line.split("\t")), strict=False))
            genre = cells["genre"]
            task = next((part for part in genre.split(":") if "monotone" in part), genre)
            sides = cells["text"], cells["hypothesis"], f"{path}, line {number}"
            rows.append(PairRow(cells["id"] or str(number - 1), *sides, cells["label"], task))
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
    """RTE files name a DTD, which is never fetched."""
    try:
        root = ElementTree.fromstring(read_bytes(path))
    except ElementTree.ParseError as error:
        place = "{}, line {}, column {}".format(path, *error.position)
        fault = str(error).partition(":")[0]
        raise InputError(f"{place} is not well-formed XML: {fault}.") from error
    except (DefusedXmlException, LookupError, ValueError) as error:
        raise InputError(
            f"{path} declares entities or an unknown encoding. Save it as plain UTF-8 XML."
        ) from error
    answers: list[PairRow] = []
    for question in list(root.iter("question")) or [root]:
        reference = _words(*list(question.iter("referenceAnswer"))[:1])
        for answer in question.iter("studentAnswer"):
            key = _attribute(answer, "id") or len(answers) + 1
            label = _attribute(answer, "accuracy")
            sides = _words(answer), reference, f"{path}, answer {key}"
            answers.append(PairRow(str(key), *sides, label, _attribute(question, "id")))
    pairs = []
    for number, pair in enumerate(root.iter("pair"), 1):
        key = _attribute(pair, "id") or number
        label = _attribute(pair, "entailment") or _attribute(pair, "value")
        sides = _words(*pair.iter("t")), _words(*pair.iter("h")), f"{path}{XML_PAIR}{key}"
        pairs.append(PairRow(str(key), *sides, label, _attribute(pair, "task")))
    if not pairs and not answers:
        raise InputError(
            f"{path} has no pairs. RTE XML has <pair> with <t> and <h>; student answers have"
            " <referenceAnswer> and <studentAnswer>."
        )
    return answers or (standardised(pairs) if labelled else pairs)


def _words(*elements: Element) -> str:
    return " ".join(word for one in elements for word in "".join(one.itertext()).split())


def _attribute(element: Element, name: str) -> str:
    return next((value.strip() for key, value in element.items() if key.lower() == name), "")
