"""Reads the XML of the EXCITEMENT project."""

from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from entailgraph.errors import InputError
from entailgraph.sources import files
from entailgraph.sources.table import Table


def read_xml(path: Path) -> Element:
    """The file's root element, with the namespaces taken off its tags."""
    try:
        root: Element = ElementTree.fromstring(files.read_bytes(path))
    except (ParseError, DefusedXmlException, LookupError, ValueError) as error:
        raise InputError(f"{path} is not readable XML: {error}.") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def text_of(element: Element | None) -> str:
    return "" if element is None else "".join(element.itertext())


def interaction_table(path: Path) -> Table:
    root = read_xml(path)
    if root.tag != "interactions" and root.find(".//interactions") is None:
        raise InputError(f"{path} is not EXCITEMENT interaction XML: it has no <interactions>.")
    records = (
        (
            f"{path}, interaction {number}",
            {
                **{one.tag: text_of(one).strip() for one in element.findall("metadata/*")},
                "id": element.get("id", ""),
                "text": text_of(element.find("text")).strip(),
            },
        )
        for number, element in enumerate(root.iter("interaction"), 1)
    )
    return Table.from_records(str(path), records)
