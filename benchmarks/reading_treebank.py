"""Prepositional attachment on a Universal Dependencies treebank, with and without other text.

    python benchmarks/reading_treebank.py DATA/ud/en_ewt-ud-dev.conllu [--also FILE --rows N]

Scored: every noun that the treebank attaches as obl or nmod through a preposition, where the
parser finds the same preposition and gives it an object. The parser heads a clause by its copula
and a name by its last word, so those count as the treebank's head.
"""

import argparse
from collections import Counter
from pathlib import Path

from scipy.stats import binomtest

from entailgraph.reading.attachments import phrases
from entailgraph.reading.collection import Passage
from entailgraph.reading.intake import english_texts
from entailgraph.reading.migrations import KNOWLEDGE_BASE
from entailgraph.reading.packed import PackedGraph
from entailgraph.reading.parsing import parse
from entailgraph.reading.reader import take_in
from entailgraph.reading.store import SentenceStore
from entailgraph.runtime.database import Database
from entailgraph.sources.interaction import Reading


def treebank(path):
    """Each sentence's text, and for each preposition's offset the offsets of its right heads."""
    for block in path.read_text().strip().split("\n\n"):
        lines = block.splitlines()
        text = next(line.removeprefix("# text = ") for line in lines if line.startswith("# text ="))
        rows = {row[0]: row for row in (line.split("\t") for line in lines) if row[0].isdigit()}
        offsets = dict(zip(rows, offsets_of([row[1] for row in rows.values()], text), strict=True))
        gold = {}
        for number, (_, _, _, pos, _, _, noun, label, *_) in rows.items():
            if label == "case" and pos == "ADP" and rows[noun][7].split(":")[0] in ("obl", "nmod"):
                head = rows[noun][6]
                alike = [
                    n for n, row in rows.items() if row[6] == head and row[7] in ("cop", "flat")
                ]
                gold[offsets[number]] = {offsets[n] for n in (head, *alike)}
        yield text, gold


def offsets_of(words, text):
    at = 0
    for word in words:
        yield (at := max(text.find(word, at), at))
        at += len(word)


def choose(graph, phrase):
    """The head with the highest probability."""
    shares, wanted = graph.probabilities(), (phrase.preposition.lower, phrase.noun.at)
    options = [o for choice in graph.choices if choice.kind == "attachment" for o in choice.options]
    own = [option for option in options if graph.options[option][1:3] == wanted]
    return graph.options[max(own, key=shares.__getitem__)].subject


def outcomes(text, gold, analysis, scores, graph):
    offsets = list(offsets_of([token.text for token in analysis.tokens], text))
    alone = PackedGraph.loads(graph.dumps())
    alone.reopen({})
    for phrase in phrases(analysis, scores):
        if right := gold.get(offsets[phrase.preposition.at]):
            yield {
                "parser": offsets[phrase.parsed.at] in right,
                "alone": offsets[choose(alone, phrase)] in right,
                "after reading": offsets[choose(graph, phrase)] in right,
                "ceiling": any(offsets[head.at] in right for head in phrase.heads),
            }


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("treebank", type=Path)
    options.add_argument("--also", type=Path, help="a file of other text to read first")
    options.add_argument("--rows", type=int, help="how many of its texts")
    arguments = options.parse_args()
    sentences = list(treebank(arguments.treebank))
    texts = [[Passage(f"ud{at}", "", text)] for at, (text, _) in enumerate(sentences)]
    other = english_texts(arguments.also, Reading())[: arguments.rows] if arguments.also else []
    with Database(None, KNOWLEDGE_BASE).transaction() as connection:
        store = SentenceStore(connection)
        added, _ = take_in(other + texts, store)
        graphs = [store.get(number).graph for number in added[-len(texts) :]]
    scored = [(*one, graph) for one, graph in zip(sentences, graphs, strict=True) if one[1]]
    parses = parse([text for text, _, _ in scored])
    rows = [
        row
        for (text, gold, graph), parsed in zip(scored, parses, strict=True)
        for row in outcomes(text, gold, *parsed, graph)
    ]
    print(f"{len(rows)} phrases; {len(texts)} sentences, and {len(added) - len(texts)} others read")
    for name in rows[0]:
        moves = Counter(row[name] - row["parser"] for row in rows)
        p = binomtest(moves[1], moves[1] + moves[-1]).pvalue if moves[1] + moves[-1] else 1
        share = sum(row[name] for row in rows) / len(rows)
        print(f"{name:14} {share:.3f}  mends {moves[1]}, breaks {moves[-1]}, sign test p = {p:.3f}")


if __name__ == "__main__":
    main()
