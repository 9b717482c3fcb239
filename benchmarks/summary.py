"""`build` beside BERTopic and k-means on the negative tweets: time, memory and summary quality.

python benchmarks/summary.py DATA
"""

import json
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import processes
from tweets import read_tweets, score_groups, write_texts

import entailgraph

GROUPS = 30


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


def main(data: Path, work: Path) -> None:
    rows = read_tweets(data)
    source, few = write_texts(rows, work / "all.csv"), work / "few.csv"
    topic_model = Path(__file__).with_name("topic_model.py")
    # Warm both up: downloads, the disk cache, and BERTopic's compiled code, some of which only
    # a large file reaches.
    processes.run(topic_model, source, work / "topics.json")
    processes.build(write_texts(rows[:10], few), work / "few.db")

    theirs, their_memory = processes.run(topic_model, source, work / "topics.json")
    ours, memory = processes.build(source, work / "all.db")
    print(f"BERTopic  {theirs:.0f} s  {their_memory:.1f} GB")
    print(f"build     {ours:.0f} s  {memory:.1f} GB  {ours / theirs:.1f} times as long")

    graph = entailgraph.Project.open(work / "all.db").graph
    groupings = {
        "our topics": [topic.interactions for topic in graph.topics[:GROUPS]],
        "our themes": [graph.nodes[node].interactions for node in graph.top[:GROUPS]],
        "BERTopic": largest_groups(rows, json.loads((work / "topics.json").read_text())),
        "k-means": largest_groups(rows, k_means(rows)),
    }
    for name, groups in groupings.items():
        print(f"{name:<15} {score_groups(groups, rows)}")

    others = [row for row in read_tweets(data, negative_only=False) if not row["negativereason"]]
    more, _ = processes.build(write_texts(others[: len(rows) // 100], few), work / "all.db")
    print(f"1% more rows  {more:.0f} s  {more / ours:.0%} of a full build")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
