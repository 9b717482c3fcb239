"""How time and memory grow at ten times the rows.

    python benchmarks/scale.py DATA [ROWS] [--dask]

Without ROWS it builds a tenth of the tweets, then all. With ROWS, which may exceed the tweets, each
text is the start of one tweet and the end of another, so that few statements repeat. With
--dask the memory is that of `build` alone, beside a scheduler and a worker on this machine.
"""

import argparse
import random
import tempfile
from contextlib import nullcontext
from pathlib import Path

import processes
from tweets import read_tweets, write_texts


def spliced(rows, count):
    chance = random.Random(0)
    tweets = [row["text"].split() for row in rows]
    texts = {}
    while len(texts) < count:
        first, second = chance.sample(tweets, 2)
        texts[" ".join(first[: len(first) // 2] + second[len(second) // 2 :])] = None
    return [{"id": str(at), "text": text} for at, text in enumerate(texts)]


def measure(rows, folder: Path, options) -> tuple[float, float]:
    source = write_texts(rows, folder / f"{len(rows)}.csv")
    seconds, memory = processes.build(source, source.with_suffix(".db"), *options)
    megabytes = source.with_suffix(".db").stat().st_size / 2**20
    print(f"{len(rows):>7,} rows  {seconds:.0f} s  {memory:.2f} GB  file {megabytes:.0f} MB")
    return seconds, memory


def main(rows, folder: Path, with_dask: bool) -> None:
    with processes.dask_cluster(folder) if with_dask else nullcontext() as address:
        options = ["--scheduler", address] * with_dask
        small, large = (measure(some, folder, options) for some in (rows[::10], rows))
    time, memory = (after / before for before, after in zip(small, large, strict=True))
    print(f"Ten times the rows take {time:.1f} times as long, and {memory:.1f} times the memory")
    million = large[1] + (large[1] - small[1]) * (10**6 - len(rows)) / (0.9 * len(rows))
    print(f"A straight line through the two gives {million:.1f} GB at a million rows")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("rows", type=int, nargs="?")
    parser.add_argument("--dask", action="store_true")
    given = parser.parse_args()
    tweets = read_tweets(given.data, negative_only=False)
    with tempfile.TemporaryDirectory() as temporary:
        main(spliced(tweets, given.rows) if given.rows else tweets, Path(temporary), given.dask)
