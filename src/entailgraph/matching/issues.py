"""Reads a support centre's tables: its issues, and past messages for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from entailgraph.errors import InputError
from entailgraph.sources.columns import text_columns
from entailgraph.sources.reader import Data, as_table
from entailgraph.sources.table import listed, read_list


@dataclass(frozen=True)
class Issue:
    id: str
    text: str
    solution: str = ""


@dataclass(frozen=True)
class Example:
    text: str
    issues: tuple[str, ...]


def read_issues(data: Data) -> list[Issue]:
    table = as_table(data, ("id", "text", "solution"))
    text = table.require("text", "description", "title")
    ids, solution = table.find(("id", "issue", "issue id")), table.find(("solution", "answer"))
    issues: dict[str, Issue] = {}
    for number, row in enumerate(table.rows, 1):
        issue = Issue(row[ids].strip() or str(number), row[text].strip(), row[solution].strip())
        if not issue.text:
            raise InputError(f"{row.origin} has no {text}. Describe the issue, or remove the row.")
        if issues.setdefault(issue.id, issue) != issue:
            raise InputError(f"{row.origin} repeats the id {issue.id!r}. Give each issue its own.")
    if not issues:
        raise InputError(f"{table.name} holds no issues. It needs rows of id, text and solution.")
    return list(issues.values())


def read_examples(data: Data, issues: Sequence[Issue]) -> list[Example]:
    table = as_table(data, ("text", "issue"))
    if not table.rows:
        return []
    column = table.require("issue", "issues", "issue id", "category", "categories", "label")
    text = table.find(("text",)) or text_columns(table)[0]
    known = dict.fromkeys(issue.id for issue in issues)
    examples = []
    for row in table.rows:
        cell = row[column].strip()
        named = [cell] if cell in known else read_list(cell, ",;|")
        if not row[text].strip() or not named:
            lacking = column if row[text].strip() else text
            raise InputError(f"{row.origin} has no {lacking}. Fill it in, or remove the row.")
        for name in named:
            if name not in known:
                nearest = get_close_matches(name, known, n=len(known), cutoff=0)
                raise InputError(
                    f"{row.origin} names the issue {name!r}, which is not among the issues:"
                    f" {listed(nearest, 10)}. Correct it, or add the issue."
                )
        examples.append(Example(row[text], tuple(named)))
    return examples


def merged(examples: Sequence[Example]) -> list[Example]:
    """One example for each text, in an order that does not depend on the rows' order."""
    issues: dict[str, set[str]] = {}
    for example in examples:
        issues.setdefault(example.text.strip(), set()).update(example.issues)
    return [Example(text, tuple(sorted(issues[text]))) for text in sorted(issues)]
