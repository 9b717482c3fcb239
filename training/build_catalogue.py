"""Writes the shipped catalogue from the headings in `themes/`. Run it after `build_themes.py`."""

import json

from fields import LANGUAGES, read_fields
from safetensors.numpy import save_file

from entailgraph.language.analysis import NOUNS
from entailgraph.language.stemming import stems
from entailgraph.models import pipelines
from entailgraph.models.meanings import meanings_of
from entailgraph.runtime.executor import Executor
from entailgraph.themes.catalogue import HEADINGS, MEANINGS


def entries(fields, language: str) -> list[tuple[str, str, list[str], bool]]:
    found = {}
    # Only the NLI model tells opposite wishes apart, and it does not read listed headings.
    for subject in (s for name, some in fields.items() for s in some if name != "opposites"):
        is_verdict = subject.field == "overall"
        found[subject.name[language]] = "subject", is_verdict
        for point in (point for point in subject.points if point.heading):
            found[point.heading[language]] = point.kind, is_verdict
    texts = sorted(found)
    nouns = [
        stems(" ".join(word.text for word in parse if word.pos_ in NOUNS), language)
        for parse in pipelines.load(language).pipe(texts)
    ]
    return [
        (text, found[text][0], own, found[text][1]) for text, own in zip(texts, nouns, strict=True)
    ]


def write(fields) -> None:
    headings = {language: entries(fields, language) for language in LANGUAGES}
    HEADINGS.write_text(json.dumps(headings, ensure_ascii=False).replace("e], ", "e],\n") + "\n")
    rows = {
        language: meanings_of([text for text, *_ in some], Executor()).rows.astype("<f2")
        for language, some in headings.items()
    }
    save_file(rows, MEANINGS)


if __name__ == "__main__":
    write(read_fields())
