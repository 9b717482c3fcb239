"""Derives the shipped table of WordNet relations from Debian's wordnet-base.

    apt-get install wordnet-base
    python scripts/derive_wordnet.py /usr/share/wordnet

The table has no glosses. `entailgraph.knowledge.wordnet` describes its lines.
"""

import lzma
import re
import sys
from pathlib import Path

from entailgraph.knowledge.wordnet import HEADER, SHIPPED

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# WordNet's pointer symbols, and the table's.
KEPT = {"@": "@", "@i": "@", "!": "!", "+": "+", "\\": "+", "*": "*", "&": "&", "#p": "#"}


def records(path: Path) -> list[list[str]]:
    lines = path.read_text().splitlines()
    return [line.partition("|")[0].split() for line in lines if not line.startswith(" ")]


def synset_line(pos: str, fields: list[str], numbers: dict[tuple[str, str], int]) -> str:
    end = 4 + 2 * int(fields[3], 16)
    lemmas = [re.sub(r"\(\w+\)$", "", lemma).lower() for lemma in fields[4:end:2]]
    pointers = []
    for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
        symbol, offset, target_pos, words = fields[at : at + 4]
        if symbol in KEPT:
            target = numbers[target_pos.replace("s", "a"), offset]
            between = f":{int(words[:2], 16) - 1}:{int(words[2:], 16) - 1}" * (words != "0000")
            pointers.append(f"{KEPT[symbol]}{target}{between}")
    return f"{pos}\t{' '.join(lemmas)}\t{' '.join(pointers)}"


def main(folder: Path) -> None:
    data = [(pos, row) for pos, name in FILES.items() for row in records(folder / f"data.{name}")]
    numbers = {(pos, row[0]): number for number, (pos, row) in enumerate(data)}
    senses: dict[str, list[int]] = {}
    for pos, name in FILES.items():
        for row in records(folder / f"index.{name}"):
            senses.setdefault(row[0], []).extend(numbers[pos, at] for at in row[-int(row[2]) :])
    synsets = "\n".join(synset_line(pos, row, numbers) for pos, row in data)
    index = "\n".join(f"{lemma}\t{' '.join(map(str, senses[lemma]))}" for lemma in sorted(senses))
    SHIPPED.write_bytes(lzma.compress(f"{HEADER}\n\n{synsets}\n\n{index}".encode()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
