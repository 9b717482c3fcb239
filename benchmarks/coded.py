"""The five sets of feedback that people coded, and the scores of themes against their codes."""

import csv
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median

SETS = ("apps", "patients", "hotels", "alberghi", "bahnhof")
THEMES = 30
LARGEST = 8

_SIDES = {"complaint": "negative", "praise": "positive"}


@dataclass(frozen=True)
class CodedSet:
    """`coded` holds the ids that people gave each code, such as "location|positive"."""

    name: str
    rows: list[dict[str, str]]
    coded: dict[str, set[str]]
    codebook: list[dict[str, str]]

    @classmethod
    def read(cls, data: Path, name: str) -> "CodedSet":
        rows = _table(data / "coded" / f"{name}.csv")
        coded = defaultdict(set)
        for row in rows:
            for code in filter(None, row.pop("labels").split(";")):
                coded[code].add(row["id"])
        return cls(name, rows, dict(coded), _table(data / "coded" / f"{name}_codebook.csv"))

    @property
    def particular(self) -> list[str]:
        """The codes other than the catch-all, largest first."""
        codes = (code for code in self.coded if not code.startswith("general|"))
        return sorted(codes, key=lambda code: (-len(self.coded[code]), code))

    @property
    def wholly_positive(self) -> set[str]:
        sides = {"positive": set(), "negative": set()}
        for code, ids in self.coded.items():
            sides[code.rpartition("|")[2]] |= ids
        return sides["positive"] - sides["negative"]

    def code_of(self, kind: str, members: set[str]) -> str | None:
        """The code of a theme's own side that most of its interactions have."""
        own = [code for code in sorted(self.coded) if code.endswith(f"|{_SIDES.get(kind)}")]
        shared = Counter({code: len(self.coded[code] & members) for code in own})
        return next((code for code, count in shared.most_common(1) if count), None)

    def pooled_f(self, themes: list[tuple[str, set[str]]]) -> float:
        """Micro F1 with the first themes, each a kind and its members, pooled by their codes."""
        pooled = defaultdict(set)
        for kind, members in themes[:THEMES]:
            pooled[self.code_of(kind, members)] |= members
        return self._micro_f({code: pooled[code] for code in self.particular})

    def single_f(self, themes: list[tuple[str, set[str]]]) -> float:
        """The mean, over the largest codes, of the best F1 of any one theme of the code's side."""
        return fmean(
            max(
                (
                    self._micro_f({code: members})
                    for kind, members in themes[:THEMES]
                    if code.endswith(f"|{_SIDES.get(kind)}")
                ),
                default=0.0,
            )
            for code in self.particular[:LARGEST]
        )

    def codebook_f(self, counted: dict[str, set[str]]) -> float:
        return self._micro_f(counted)

    def count_error(self, counts: dict[str, float]) -> float:
        largest = [code for code in self.particular if code in counts][:LARGEST]
        return median(abs(counts[code] / len(self.coded[code]) - 1) for code in largest)

    def _micro_f(self, found: dict[str, set[str]]) -> float:
        right = sum(len(ids & self.coded[code]) for code, ids in found.items())
        return 2 * right / sum(len(ids) + len(self.coded[code]) for code, ids in found.items())


def _table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
