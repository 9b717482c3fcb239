"""Default BERTopic as a process of its own: texts.csv in, a topic for each row out."""

import csv
import json
import sys
from pathlib import Path

from bertopic import BERTopic

with Path(sys.argv[1]).open(encoding="utf-8", newline="") as file:
    texts = [row["text"] for row in csv.DictReader(file)]
topics, _ = BERTopic().fit_transform(texts)
Path(sys.argv[2]).write_text(json.dumps([int(topic) for topic in topics]))
