"""The HTTP API's median time for a short message, and its errors under 16 clients at once.

    python benchmarks/serve.py DATA

It starts `entailgraph serve` on a free loopback port, with BANKING77's intents (DATA/banking77) and
the cinema domain. No message is sent twice.
"""

import csv
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from statistics import median, quantiles

import httpx

from entailgraph.matching.matcher import Matcher

CLIENTS, ALONE, EACH = 16, 30, 2
ASKING = ("Where can I see a {} on {}?", "Is there a {} at Astra on {}?", "When is the {} on {}?")
GENRES = ("comedy", "drama", "thriller", "cartoon", "horror film")
DAYS = ("Monday", "Tuesday", "Friday", "Saturday", "Sunday")


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return [(row["text"], row["category"]) for row in csv.DictReader(file)]


def requests(data):
    messages = [row for row in rows(data / "banking77/train.csv")[::47] if len(row[0]) < 120]
    questions = [form.format(*words) for *words, form in product(GENRES, DAYS, ASKING)]
    return {
        "check": [{"text": text, "hypothesis": name.replace("_", " ")} for text, name in messages],
        "match": [{"text": text} for text, _ in messages],
        "ask": [{"question": question} for question in questions],
    }


def measure(url, bodies):
    with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:

        def timed(job, body):
            started = time.perf_counter()
            status = client.post(job, json=body).status_code
            return 1000 * (time.perf_counter() - started), status

        for job, several in bodies.items():
            times, statuses = zip(*(timed(job, body) for body in several[:ALONE]), strict=True)
            print(
                f"/{job:6} median {median(times):4.0f} ms, 90th percentile"
                f" {quantiles(times, n=10)[-1]:4.0f} ms, {sum(s != 200 for s in statuses)} errors"
            )

        def one_client(number):
            places = range(ALONE + EACH * number, ALONE + EACH * (number + 1))
            return [timed(job, bodies[job][at]) for at in places for job in bodies]

        with ThreadPoolExecutor(CLIENTS) as pool:
            results = [one for several in pool.map(one_client, range(CLIENTS)) for one in several]
    times, statuses = zip(*results, strict=True)
    print(
        f"{CLIENTS} clients: {len(times)} requests, median {median(times):.0f} ms,"
        f" {sum(status != 200 for status in statuses)} errors"
    )


def main(data):
    examples = rows(data / "banking77/train_10shot.csv")
    issues = [(name, name.replace("_", " ")) for name in sorted({name for _, name in examples})]
    with tempfile.TemporaryDirectory() as folder:
        Matcher.learn(issues, examples, lang="en").save(folder)
        command = [sys.executable, "-m", "entailgraph", "serve", "--match", folder, "--port", "0"]
        command += ["--ask", "cinema"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                for line in server.stderr:
                    if url := re.search(r"http://[\d.:]+", line):
                        return measure(url[0], requests(data))
                    print(line, end="", file=sys.stderr)
                sys.exit("The server did not start.")
            finally:
                server.terminate()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
