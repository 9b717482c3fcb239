"""The airline tweets, and the measure of how well 30 groups sum the negative ones up."""

import csv
from collections import Counter
from pathlib import Path


def read_tweets(data: Path, *, negative_only: bool = True) -> list[dict[str, str]]:
    with (data / "feedback" / "airline_tweets_dev.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [row for row in rows if row["airline_sentiment"] == "negative" or not negative_only]


def write_texts(rows: list[dict[str, str]], path: Path) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *((row["id"], row["text"]) for row in rows)])
    return path


def score_groups(groups, rows: list[dict[str, str]]) -> str:
    """Each group of ids takes its members' commonest reason."""
    reasons = {row["id"]: row["negativereason"] for row in rows}
    reasons = {key: reason for key, reason in reasons.items() if reason != "Can't Tell"}
    memberships, right, found = 0, 0, set()
    for group in groups:
        members = [key for key in group if key in reasons]
        for reason, count in Counter(reasons[key] for key in members).most_common(1):
            memberships += len(members)
            right += count
            found.update(key for key in members if reasons[key] == reason)
    purity, share = right / memberships, len(found) / len(reasons)
    return f"purity {purity:.3f}  found {share:.3f}  F {2 * purity * share / (purity + share):.3f}"
