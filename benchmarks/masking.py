"""How many names and addresses an export masks, and how many other words it loses."""

import argparse
import re
import time
from collections import Counter, defaultdict
from pathlib import Path

from tweets import read_tweets

from entailgraph.language.privacy.masking import MARK, masked
from entailgraph.language.privacy.redaction import Redactor
from entailgraph.models import pipelines
from entailgraph.runtime.executor import Executor

KINDS = {"[": "names", "{": "addresses", "<": "handles and numbers"}
STYLES = {
    "as written": str,
    "capitals": lambda text: "".join(c if c == "ß" else c.upper() for c in text),
    "lower case": str.lower,
}
WORD = re.compile(r"[^\W_]+")


def read_lines(name: str) -> list[tuple[str, str, list[tuple[str, int, int]]]]:
    found = []
    for line in (Path(__file__).parent / "masking" / f"{name}.txt").read_text("utf-8").splitlines():
        text, spans = "", []
        for part in re.split(r"([\[{<][^\]}>]*.)", line[3:]):
            if kind := KINDS.get(part[:1]):
                part = part[1:-1]
                spans.append((kind, len(text), len(text) + len(part)))
            text += part
        found.append((line[:2], text, spans))
    return found


def by_tagger(text: str, language: str) -> str:
    """Each text alone, so that none gains from a name found in another."""
    return Redactor([text], Executor()).text(text)


def by_spacy(text: str, language: str, loaded={}) -> str:  # noqa: B006
    """The entities that Presidio's default recogniser takes from spaCy, with our patterns."""
    import spacy

    if language not in loaded:
        loaded[language] = spacy.load(pipelines.fetch(language))
    characters = list(masked(text))
    for entity in loaded[language](text).ents:
        if entity.label_ in ("PERSON", "PER", "LOC", "GPE", "FAC"):
            characters[entity.start_char : entity.end_char] = MARK * len(entity.text)
    return "".join(characters)


def measure(name: str, mask, is_verbose: bool) -> None:
    tallies = defaultdict(Counter)
    for language, written, spans in read_lines(name):
        for style, restyle in STYLES.items():
            text = restyle(written)
            result, tally = mask(text, language), Counter()
            for kind, start, end in spans:
                # One word left in sight is a miss.
                is_hidden = not WORD.search(result[start:end])
                for key in (kind, *["names and addresses"] * (kind != KINDS["<"])):
                    tally.update({key: 1, f"{key} hit": is_hidden, "faults": not is_hidden})
            for word in WORD.finditer(text):
                if not any(start <= word.start() < end for _, start, end in spans):
                    is_lost = MARK in result[word.start() : word.end()]
                    tally.update({"other words": 1, "other words hit": is_lost, "faults": is_lost})
            if is_verbose and tally["faults"]:
                print(f"{text}\n{result}")
            for group in ("all", style, language):
                tallies[group].update(tally)
    for group in ("all", *STYLES, "en", "de", "it"):
        tally = tallies[group]
        figures = (
            f"{key} {tally[f'{key} hit'] / tally[key]:.1%} of {tally[key]}"
            for key in ("names and addresses", *KINDS.values(), "other words")
        )
        print(f"{group:<11} masked: {', '.join(figures)}")


def on_tweets(data: Path, is_verbose: bool) -> None:
    """Real posts have no labels, so this is a ceiling on the words lost."""
    texts = [row["text"] for row in read_tweets(data, negative_only=False)]
    by_tagger("Loads the model.", "en")
    started = time.perf_counter()
    redactor = Redactor(texts, Executor())
    results = list(map(redactor.text, texts))
    seconds = time.perf_counter() - started
    words, lost = 0, Counter()
    for text, result in zip(texts, results, strict=True):
        for word in WORD.finditer(masked(text)):
            words += 1
            lost.update([word[0]] * (MARK in result[word.start() : word.end()]))
    print(f"{len(texts):,} posts in {seconds:.0f} s: {lost.total() / words:.2%} of words masked")
    if is_verbose:
        print(*(f"{word} {count}" for word, count in lost.most_common(300)), sep=", ")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", nargs="?", default="test", choices=["test", "development"])
    parser.add_argument("--spacy", action="store_true", help="Measure spaCy's entities instead.")
    parser.add_argument("--tweets", type=Path, metavar="DATA", help="Measure real posts instead.")
    parser.add_argument("--verbose", action="store_true", help="Print the faults.")
    options = parser.parse_args()
    if options.tweets:
        on_tweets(options.tweets, options.verbose)
    else:
        measure(options.set, by_spacy if options.spacy else by_tagger, options.verbose)
