"""How time and memory grow: a tenth of all the tweets, then all of them.

python benchmarks/scale.py DATA
"""

import sys
import tempfile
from pathlib import Path

import processes
from tweets import read_tweets, write_texts

rows = read_tweets(Path(sys.argv[1]), negative_only=False)
with tempfile.TemporaryDirectory() as folder:
    times = []
    for some in (rows[::10], rows):
        source = write_texts(some, Path(folder) / f"{len(some)}.csv")
        seconds, memory = processes.build(source, source.with_suffix(".db"))
        megabytes = source.with_suffix(".db").stat().st_size / 2**20
        print(f"{len(some):>6,} rows  {seconds:.0f} s  {memory:.1f} GB  file {megabytes:.0f} MB")
        times.append(seconds)
print(f"Ten times the rows take {times[1] / times[0]:.1f} times as long")
