"""How time and memory grow at ten times the rows.

    python benchmarks/scale.py DATA [ROWS]

Without ROWS it builds a tenth of the tweets, then all. With ROWS, which may exceed the tweets, each
text is the start of one tweet and the end of another, so that few statements repeat.
"""

import random
import sys
import tempfile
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


rows = read_tweets(Path(sys.argv[1]), negative_only=False)
if len(sys.argv) > 2:
    rows = spliced(rows, int(sys.argv[2]))
with tempfile.TemporaryDirectory() as folder:
    times = []
    for some in (rows[::10], rows):
        source = write_texts(some, Path(folder) / f"{len(some)}.csv")
        seconds, memory = processes.build(source, source.with_suffix(".db"))
        megabytes = source.with_suffix(".db").stat().st_size / 2**20
        print(f"{len(some):>7,} rows  {seconds:.0f} s  {memory:.1f} GB  file {megabytes:.0f} MB")
        times.append(seconds)
print(f"Ten times the rows take {times[1] / times[0]:.1f} times as long")
