"""Interpretation accuracy on redundant texts: each sentence alone, then each set read as a whole.

    python benchmarks/reading_redundant.py benchmarks/redundant/test.txt [--errors]

A label is right when the likeliest alternative of its choice matches it.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from entailgraph.reading.attachments import phrases
from entailgraph.reading.packing import pack
from entailgraph.reading.parsing import parse
from entailgraph.reading.reader import KnowledgeBase
from entailgraph.reading.store import Sentence
from entailgraph.reading.triples import triples
from entailgraph.reading.word_types import ARTIFACTS

KINDS = ("attachment", "relation", "reference", "type")


def load(path):
    """Each set as its sentences, with their labels as (kind, subject, relation, object)."""
    sets = []
    for line in path.read_text().splitlines():
        text, _, listed = (part.strip() for part in line.partition("|"))
        if text.startswith("#"):
            sets.append([])
            shared = listed.split()
            continue
        labels = [label for entry in listed.split(";") for label in labels_of(entry.strip())]
        named = [entry for entry in shared if _mentions(text, entry.partition(":")[0])]
        sets[-1].append((text, labels + [label for one in named for label in labels_of(one)]))
    return sets


def _mentions(text, noun):
    forms = {noun, noun + "s", noun + "es", noun[:-1] + "ves", noun.replace("oo", "ee")}
    return bool(forms & set("".join(c if c.isalpha() else " " for c in text.lower()).split()))


def labels_of(entry):
    if ":" in entry:
        noun, name = entry.split(":")
        return [("type", noun, "type", name)]
    if "=" in entry:
        pronoun, noun = entry.split("=")
        return [("reference", pronoun, "refers-to", noun)]
    if not entry:
        return []
    head, preposition, noun, relation = entry.split()
    return [("attachment", head, preposition, noun), ("relation", head, relation, noun)]


def answer(label, found):
    """The likeliest triple of the choice that the label is about."""
    kind, subject, relation, object = label
    if kind in ("type", "reference"):
        rivals = [t for t in found if t.kind == kind and t.subject == subject]
    elif kind == "attachment":
        rivals = [
            t for t in found if t.kind == kind and (t.relation, t.object) == (relation, object)
        ]
    else:
        phrases = {t.choice + 1 for t in found if t.kind == "attachment" and t.object == object}
        rivals = [t for t in found if t.choice in phrases]
    return max(rivals, key=lambda triple: triple.probability, default=None)


def is_right(label, triple):
    if triple is None:
        return False
    object = "artifact" if triple.kind == "type" and triple.object in ARTIFACTS else triple.object
    return (triple.subject, triple.relation, object) == label[1:]


def parser_is_right(label, text):
    ((analysis, scores),) = parse([text])
    found = phrases(analysis, scores)
    return label[1:] in [(p.parsed.lemma, p.preposition.lower, p.noun.lemma) for p in found]


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("file", type=Path)
    options.add_argument("--errors", action="store_true", help="list the labels that are missed")
    arguments = options.parse_args()
    tally = defaultdict(Counter)
    for labelled in load(arguments.file):
        texts = [text for text, _ in labelled]
        with tempfile.TemporaryDirectory() as folder:
            base = KnowledgeBase(Path(folder, "set.kb"))
            base.read(texts, lang="en")
            together = base.triples()
        graphs = pack([[text] for text in texts])
        for number, ((text, labels), graph) in enumerate(zip(labelled, graphs, strict=True), 1):
            alone = triples(Sentence(number, "", "", text, graph))
            merged = [triple for triple in together if triple.interaction == str(number)]
            for label in labels:
                before, after = answer(label, alone), answer(label, merged)
                is_settled = bool(after and after.settled_by)
                scores = Counter(
                    labels=1,
                    parser=label[0] == "attachment" and parser_is_right(label, text),
                    alone=is_right(label, before),
                    merged=is_right(label, after),
                    settled=is_settled,
                    settled_right=is_settled and is_right(label, after),
                )
                tally[label[0]].update(scores)
                tally["all"].update(scores)
                if arguments.errors and not scores["merged"]:
                    said = after and (
                        after.subject,
                        after.relation,
                        after.object,
                        after.probability,
                    )
                    print(f"{text}  {label[1:]}  got {said}{' (right alone)' * scores['alone']}")
    print("kind        labels  alone  merged  settled  of them right")
    for kind in (*KINDS, "all"):
        one = tally[kind]
        shares = (one[name] / max(one["labels"], 1) for name in ("alone", "merged"))
        print(
            "{:11} {:6}  {:5.3f}  {:6.3f}  {:7}  {:13}".format(
                kind, one["labels"], *shares, one["settled"], one["settled_right"]
            )
        )
    attachments = tally["attachment"]
    print(f"The parser's own attachments: {attachments['parser'] / attachments['labels']:.3f}")


if __name__ == "__main__":
    main()
