"""`build` on the negative tweets: its time beside other work, and its summary beside others'.

python benchmarks/summary.py DATA [--only bertopic quality rename add reviews]
"""

import argparse
import csv
import json
import random
import shutil
import tempfile
from collections import defaultdict
from pathlib import Path

import processes
from tweets import read_tweets, score_groups, write_texts

import entailgraph

GROUPS = 30
CASES = ("bertopic", "rename", "add", "reviews", "quality")


def largest_groups(rows, labels):
    groups = defaultdict(list)
    for row, label in zip(rows, labels, strict=True):
        if label >= 0:
            groups[label].append(row["id"])
    return sorted(groups.values(), key=len, reverse=True)[:GROUPS]


def k_means(rows):
    from sentence_transformers import SentenceTransformer
    from sklearn.cluster import KMeans

    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
    vectors = model.encode([row["text"] for row in rows], normalize_embeddings=True)
    return KMeans(GROUPS, n_init=4, random_state=0).fit_predict(vectors)


def words(rows):
    return sum(len(row["text"].split()) for row in rows)


def compare_reviews(data: Path, tweets, work: Path, seconds_for_all: float) -> None:
    """Start-up and the reading budgets cost the same for any file, so tweets of as many words are
    the fair match."""
    with (data / "coded" / "hotels.csv").open(encoding="utf-8", newline="") as file:
        reviews = list(csv.DictReader(file))
    some = random.Random(0).sample(tweets, len(tweets) * words(reviews) // words(tweets))
    long, short = (
        processes.build(write_texts(rows, work / f"{name}.csv"), work / f"{name}.db")[0]
        / words(rows)
        for name, rows in (("reviews", reviews), ("some", some))
    )
    print(
        f"Long reviews  {1000 * long:.2f} ms a word: {long / short:.2f} times tweets of as many"
        f" words, and {long * words(tweets) / seconds_for_all:.2f} times all the tweets"
    )


def compare_groups(rows, project: Path, topics: Path) -> None:
    graph = entailgraph.Project.open(project).graph
    groupings = {
        "our topics": [topic.interactions for topic in graph.topics[:GROUPS]],
        "our themes": [graph.nodes[node].interactions for node in graph.top[:GROUPS]],
        "k-means": largest_groups(rows, k_means(rows)),
    }
    if topics.exists():
        groupings["BERTopic"] = largest_groups(rows, json.loads(topics.read_text()))
    for name, groups in groupings.items():
        print(f"{name:<15} {score_groups(groups, rows)}")


def main(data: Path, cases, work: Path) -> None:
    rows = read_tweets(data)
    source, project, copy = write_texts(rows, work / "all.csv"), work / "all.db", work / "copy.db"
    # Warm-up runs settle downloads, the disk cache, and BERTopic's compiled code, some of which
    # only a large file reaches.
    processes.build(write_texts(rows[:10], work / "few.csv"), work / "few.db")
    ours, memory = processes.build(source, project)
    print(f"build     {ours:.0f} s  {memory:.1f} GB")
    if "bertopic" in cases:
        script = Path(__file__).with_name("topic_model.py")
        processes.run(script, source, work / "topics.json")
        theirs, memory = processes.run(script, source, work / "topics.json")
        print(
            f"BERTopic  {theirs:.0f} s  {memory:.1f} GB  build takes {ours / theirs:.2f} times that"
        )
    if "rename" in cases:
        shutil.copy(project, copy)
        seconds, _ = processes.run("-m", "entailgraph", "edit", copy, "rename", "n1", "Renamed")
        print(f"edit rename  {seconds:.1f} s  {seconds / ours:.1%} of the build")
    if "add" in cases:
        shutil.copy(project, copy)
        others = [
            row for row in read_tweets(data, negative_only=False) if not row["negativereason"]
        ]
        seconds, _ = processes.build(
            write_texts(others[: len(rows) // 100], work / "few.csv"), copy
        )
        print(f"1% more rows  {seconds:.0f} s  {seconds / ours:.0%} of the build")
    if "reviews" in cases:
        compare_reviews(data, rows, work, ours)
    if "quality" in cases:
        compare_groups(rows, project, work / "topics.json")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="*", choices=CASES, default=CASES)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        main(given.data, given.only, Path(folder))
