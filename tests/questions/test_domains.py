import json
import re
import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pyoxigraph
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scripted import ScriptedEngine

from entailgraph import InputError, ModelError
from entailgraph.questions.asker import Asker
from entailgraph.questions.mining import SubsequenceIndex, mine

DATA = """
@prefix l: <https://example.org/library#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
l:ada a l:Author ; rdfs:label "Ada Quill" .
l:bo a l:Author ; rdfs:label "Bo Marsh" .
l:tides a l:Book ; rdfs:label 'Tides "} {" Rising' ; l:by l:ada ;
    l:due "2026-03-05T10:00:00"^^xsd:dateTime .
l:moss a l:Book ; rdfs:label "Moss" ; l:by l:bo ; l:due "2026-03-09"^^xsd:date .
"""
DOMAIN = """
[prefixes]
l = "https://example.org/library#"
[types]
BOOK = { class = "l:Book" }
AUTHOR = { class = "l:Author" }
[relations.wrote]
sparql = "?BOOK l:by ?AUTHOR  # who wrote it?"
en = ["[AUTHOR] wrote [BOOK]", "[BOOK] is a book by [AUTHOR]"]
[relations.due]
sparql = "?BOOK l:due ?DATE"
answer = ["BOOK"]
en = ["Which books are due [DATE]?"]
"""
QUESTIONS = [
    ("who penned Moss", "wrote"),
    ("Ada Quill penned what", "wrote"),
    ("what has Bo Marsh penned", "wrote"),
    ("what must go back tomorrow", "due"),
    ("which must go back on Monday", "due"),
    ("what that Ada Quill penned must go back today", "wrote; due"),
    ("good day to you", ""),
]


def library(folder, domain=DOMAIN, data=DATA):
    folder.mkdir(exist_ok=True)
    (folder / "domain.toml").write_text(domain)
    (folder / "books.ttl").write_text(data)
    return folder


def test_a_domain_of_ones_own(tmp_path):
    asker = Asker.load(library(tmp_path), engine="none")
    assert asker.answer("Who wrote Moss?").rows == [{"author": "Bo Marsh"}]
    assert asker.answer("What did Bo Marsh write?").rows == [{"book": "Moss"}]
    assert asker.answer('Who wrote Tides "} {" Rising?').rows == [{"author": "Ada Quill"}]
    assert asker.answer("Which books are due on 9 March 2026?").rows == [{"book": "Moss"}]
    answer = asker.answer(
        "Which books by Ada Quill are due tomorrow night?", today=date(2026, 3, 4)
    )
    assert answer.rows == [{"book": 'Tides "} {" Rising'}]
    assert answer.warnings == ["No relation takes a time of day, so the answer ignores 'night'."]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("[AUTHOR] wrote", "[AUTHOR wrote", "'wrote' has the broken pattern"),
        ("[AUTHOR] wrote", "[WRITER] wrote", r"no variable for \[WRITER\]"),
        ("?BOOK l:due ?DATE", "?BOOK x:due ?DATE", "'due' has SPARQL that cannot"),
        ("?BOOK l:due ?DATE", "?BOOK l:due ?DATE } ; CLEAR ALL #", "'due' has SPARQL that cannot"),
        ("?BOOK l:due ?DATE", "SERVICE <urn:x> { ?BOOK l:due ?DATE }", "uses SERVICE"),
        ('["BOOK"]', '["TITLE"]', "answers with 'TITLE'"),
        ("answer =", "answers =", "unknown key 'answers'"),
        ("l:Book", "l:Novel", "no labelled entity of the type BOOK"),
        ("[prefixes]", "first_hour = 20\n[prefixes]", "first_hour"),
        ("[types]", "[types", "not valid TOML"),
        ("[prefixes]", "format = 9\n[prefixes]", "Upgrade"),
        ("[prefixes]", "endpoint = 'books.ttl'\n[prefixes]", "http://"),
    ],
)
def test_a_broken_domain_is_explained(tmp_path, old, new, complaint):
    with pytest.raises(InputError, match=complaint):
        Asker.load(library(tmp_path, DOMAIN.replace(old, new)))


def test_broken_turtle_names_the_file_and_line(cli, tmp_path):
    folder = library(tmp_path, data=DATA.replace("l:bo a", "l:bo a a"))
    result = cli("ask", "answer", folder, "Who wrote Moss?")
    assert result.code == 1
    assert "books.ttl is not valid Turtle" in result.err and "line 6" in result.err


def test_an_endpoint_gets_only_queries_and_is_missed_when_down(tmp_path):
    store, forms = pyoxigraph.Store(), []
    store.load(DATA, pyoxigraph.RdfFormat.TURTLE)

    class Endpoint(BaseHTTPRequestHandler):
        def do_POST(self):
            forms.append(parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode()))
            results = store.query(forms[-1]["query"][0])
            self.send_response(200)
            self.end_headers()
            self.wfile.write(results.serialize(format=pyoxigraph.QueryResultsFormat.JSON))

    with HTTPServer(("127.0.0.1", 0), Endpoint) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/sparql"
        folder = library(tmp_path, f"endpoint = '{address}'\n{DOMAIN}", data="")
        asker = Asker.load(folder, engine="none")
        assert asker.answer("Who wrote Moss?").rows == [{"author": "Bo Marsh"}]
        server.shutdown()
    assert {key for form in forms for key in form} == {"query"}
    with pytest.raises(ModelError, match=f"{address} did not answer"):
        asker.answer("Who wrote Moss?")


@pytest.fixture
def endpoint(tmp_path):
    """Starts an endpoint that answers at /sparql and redirects from /<status>, and loads it."""
    store = pyoxigraph.Store()
    store.load(DATA, pyoxigraph.RdfFormat.TURTLE)

    class Endpoint(BaseHTTPRequestHandler):
        def do_GET(self):
            self.answer(urlsplit(self.path).query)

        def do_POST(self):
            self.answer(self.rfile.read(int(self.headers["Content-Length"])).decode())

        def answer(self, form):
            if self.path[1:].isdigit():
                self.send_response(int(self.path[1:]))
                self.send_header("Location", f"http://{server.host}:{server.server_port}/sparql")
                self.end_headers()
                return
            (query,) = parse_qs(form)["query"]
            results = store.query(re.sub(server.ignored, "", query))
            document = json.loads(results.serialize(format=pyoxigraph.QueryResultsFormat.JSON))
            document["results"]["bindings"][server.cap :] = []
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(document).encode())

    def load(path="sparql", *, cap=100, host="127.0.0.1", ignored="^$", more=""):
        server.cap, server.host, server.ignored = cap, host, ignored
        store.load(DATA + more, pyoxigraph.RdfFormat.TURTLE)
        address = f"http://127.0.0.1:{server.server_port}/{path}"
        folder = library(tmp_path, f"endpoint = '{address}'\n{DOMAIN}", data="")
        return Asker.load(folder, engine="none")

    with HTTPServer(("127.0.0.1", 0), Endpoint) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield load
        server.shutdown()


def test_a_cap_on_rows_loses_no_label_and_no_answer(endpoint):
    asker = endpoint(cap=1, more="l:moss l:by l:ada .")
    assert len(asker.answer("Who wrote Moss?").rows) == 2


def test_an_endpoint_that_cannot_page_is_named(endpoint):
    with pytest.raises(ModelError, match="ignores OFFSET"):
        endpoint(ignored=r"OFFSET \d+")


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_redirect_keeps_the_query(endpoint, status):
    assert endpoint(status).answer("Who wrote Moss?").rows == [{"author": "Bo Marsh"}]


def test_a_redirect_to_another_host_gets_no_query(endpoint):
    with pytest.raises(ModelError, match="redirects to http://localhost"):
        endpoint(307, host="localhost")


def test_learning_finds_patterns_and_the_folder_stands_alone(cli, tmp_path):
    table, learned = tmp_path / "questions.csv", tmp_path / "learned"
    table.write_text("\n".join(map(",".join, [("text", "relations"), *QUESTIONS])))
    folder = library(tmp_path / "library")
    result = cli("ask", "learn", table, "--domain", folder, "-o", learned, "--engine", "none")
    assert "wrote: penned" in result.out
    (folder / "books.ttl").unlink()
    (answer,) = cli("ask", "answer", learned, "Moss was penned by whom?", "--json").records
    assert (answer["rows"], answer["warnings"]) == ([{"author": "Bo Marsh"}], [])
    library(learned, DOMAIN.replace("wrote [BOOK]", "made [BOOK]"))
    assert "have changed" in cli("ask", "answer", learned, "Who made Moss?").err


def test_relations_need_no_domain(cli, tmp_path):
    Asker.learn(QUESTIONS, engine="none").save(tmp_path)
    texts = ["who penned Dune", "nice weather", "what Bo penned must go back soon"]
    (tmp_path / "new.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
    found = cli("ask", "relations", tmp_path, tmp_path / "new.jsonl", "--json").records
    assert [one["relations"] for one in found] == [["wrote"], [], ["due", "wrote"]]
    assert "--domain" in cli("ask", "answer", tmp_path, "who penned Dune").err


def test_a_folder_of_format_1_opens():
    asker = Asker.load(Path(__file__).with_name("format_1"))
    assert asker.relations(["who penned Dune", "nice weather"]) == [["wrote"], []]


def test_a_label_that_the_domain_lacks_is_named(tmp_path):
    with pytest.raises(InputError, match=r"item 1 names the relation 'sold'.*'wrote'"):
        Asker.learn([("who sold it", "sold")], library(tmp_path))


def test_any_engine_can_decide(tmp_path):
    def score(engine):
        return (
            Asker.load(library(tmp_path), engine=engine)
            .answer("What is due tomorrow?")
            .patterns[0]
            .score
        )

    denying = ScriptedEngine()
    denied = score(denying)
    assert score(ScriptedEngine([(p.text, p.hypothesis) for p in denying.asked])) > denied


def test_the_search_finds_a_pattern_with_a_gap():
    texts = ["how very long", "how awfully long", "long ago how", "how very odd", "awfully long"]
    labels = np.array([[1], [1], [0], [0], [0]], dtype=np.float32)
    (patterns,) = mine(SubsequenceIndex([text.split() for text in texts]), labels)
    assert list(patterns) == [("how", "long")]


WORDS = st.lists(st.sampled_from("abc"), max_size=5)


@settings(derandomize=True, deadline=None)
@given(st.lists(WORDS, max_size=6), WORDS)
def test_containing_means_as_a_subsequence(questions, pattern):
    rests = enumerate(map(iter, questions))
    expected = [row for row, rest in rests if all(word in rest for word in pattern)]
    assert SubsequenceIndex(questions).containing(tuple(pattern)).tolist() == expected
