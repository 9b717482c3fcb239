"""Whether the reader's attachments would improve `build`'s modifiers, and through them its edges.

    python benchmarks/reading_modifiers.py DATA/excitement/en/interactions.jsonl

Modifiers are scored per token, inside the gold fragments whose modifiers are complete. Attachments
reach edges only through a fragment's statements, so it also counts the fragments that change.
"""

import json
import re
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from entailgraph.language import splitter
from entailgraph.language.tables import TABLES
from entailgraph.models import pipelines
from entailgraph.reading.reader import KnowledgeBase


def attachments(sentences, only_settled):
    """For each sentence's text, the likeliest head of each phrase, by the phrase's noun."""
    found = {}
    for sentence in sentences:
        graph, shares = sentence.graph, sentence.graph.probabilities()
        best = [
            graph.options[max(choice.options, key=shares.__getitem__)]
            for choice in graph.choices
            if choice.kind == "attachment"
            if not only_settled or len(graph.live(choice)) == 1 < len(choice.options)
        ]
        found[sentence.text] = [(option.subject, option.object) for option in best]
    return found


def split_with(heads, texts):
    """The fragments when the phrases hang from `heads`, and how many phrases that moved."""
    parser, moved = pipelines.load("en"), []

    def pipe(sentences, batch_size):
        for doc in parser.pipe(sentences, batch_size=batch_size):
            for head, noun in heads.get(doc.text, ()):
                preposition = doc[noun].head
                is_free = doc[noun].dep_ == "pobj" and preposition.head.pos_ != "ADP"
                if is_free and head >= 0 and preposition.head.i != head:
                    preposition.head = doc[head]
                    moved.append(preposition)
            yield doc

    with mock.patch.object(pipelines, "load", return_value=SimpleNamespace(pipe=pipe)):
        return splitter.split_texts(texts, TABLES["en"]), len(moved)


def tokens(text, spans):
    starts = (match.start() for match in re.finditer(r"\w+", text))
    return {start for start in starts if any(low <= start < high for low, high in spans)}


def modifier_f1(rows, found):
    shared = total = 0
    for row, fragments in zip(rows, found, strict=True):
        complete = [one for one in row["fragments"] if one["modifiers_complete"]]
        scope = tokens(row["text"], [span for one in complete for span in one["spans"]])
        marked = [span for one in complete for m in one["modifiers"] for span in m["spans"]]
        guessed = [span for one in fragments for spans in one.modifiers for span in spans]
        gold, ours = tokens(row["text"], marked), tokens(row["text"], guessed) & scope
        shared, total = shared + len(gold & ours), total + len(gold) + len(ours)
    return 2 * shared / total


def statements(found):
    return {(at, one.spans, one.statements) for at, some in enumerate(found) for one in some}


def main(path):
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    texts = [row["text"] for row in rows]
    with tempfile.TemporaryDirectory() as folder:
        base = KnowledgeBase(Path(folder, "feedback.kb"))
        base.read(texts, lang="en")
        sentences = base.sentences()
    plain, _ = split_with({}, texts)
    print(f"{len(rows)} interactions, {len(statements(plain))} fragments")
    print(f"the parser's attachments: modifier F1 {modifier_f1(rows, plain):.3f}")
    for name, only_settled in (("settled", True), ("likeliest", False)):
        heads = attachments(sentences, only_settled)
        found, moved = split_with(heads, texts)
        print(
            f"{name} attachments: modifier F1 {modifier_f1(rows, found):.3f};"
            f" {moved} of {sum(map(len, heads.values()))} differ from the parser's;"
            f" {len(statements(plain) - statements(found))} fragments change"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
