import csv
import json
import shutil
import zipfile
from xml.etree import ElementTree

import networkx as nx
import openpyxl
import pytest
from scripted import ScriptedEngine

import entailgraph
from entailgraph import to_frames

FORMATS = ["json", "graphml", "dot", "html", "xlsx", "csv", "svg"]
CHAIN = ["The soup is cold.", "The food is cold.", "The food is bad."]
TEXTS = [
    *CHAIN,
    "😀😀 The seats are dirty.",
    "Nobody answers at help@example.com.",
    "You charged 4111 1111 1111 1111 twice on 05.01.2026.",
    "=SUM(A1) is broken in the app.",
    'The <script>alert("x")</script> page is slow \x07 & ugly.',
    "<r><t>Markup fails</t></r>",
    "",
]
SECRETS = ["help@example", "4111", "anna@example", "Rossi", "private-folder", "7946"]


def engine():
    return ScriptedEngine([(a, b) for at, a in enumerate(CHAIN) for b in CHAIN[at + 1 :]])


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private-folder")
    with (folder / "in.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "text", "date", "rating", "channel", "Name", "callback", "queue"])
        for at, text in enumerate(TEXTS):
            writer.writerow(
                [
                    *(at or "anna@example.com", text, f"2026-01-{at + 1:02}", 1 + at % 5),
                    *(("chat", "=web")[at % 2], ("Rossi", "Smith")[at % 2]),
                    *(f"+44 20 7946 095{at % 2}", "help@example.com"),
                ]
            )
    options = {"engine": engine(), "lang": "en", "topic": "queue"}
    entailgraph.build(folder / "in.csv", folder / "built.db", **options).close()
    return folder / "built.db"


@pytest.fixture
def project(built, tmp_path):
    with entailgraph.Project.open(shutil.copy(built, tmp_path / "p.db"), engine=engine()) as opened:
        yield opened


@pytest.fixture
def export(project, tmp_path):
    def write(extension, **options):
        entailgraph.export(project, tmp_path / f"out.{extension}", **options)
        return tmp_path / f"out.{extension}"

    return write


def contents(path):
    if path.suffix != ".xlsx":
        return path.read_text(encoding="utf-8")
    with zipfile.ZipFile(path) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_json_keeps_the_contract_and_its_spans_slice_the_source(project, export):
    document = json.loads(contents(export("json", mask=False)))
    rows = document["rows"]
    assert rows["read"] == len(TEXTS) == rows["used"] + sum(rows["skipped"].values())
    assert sum(len(topic["interactions"]) for topic in document["topics"]) == rows["used"]
    nodes = {node["id"]: node for node in document["nodes"]}
    assert document["top"] and set(document["top"]) <= set(nodes)
    assert set(document["edges"][0]) == {"source", "target", "confidence", "origin"}
    assert nodes[project.node(CHAIN[-1]).id]["count"] == 3
    seats = nodes[project.node("The seats are dirty").id]
    assert seats["kind"] == "complaint"
    [mention] = seats["mentions"]
    [(start, end)] = mention["spans"]
    assert project.interactions[mention["interaction"]].text[start:end].endswith("seats are dirty")


@pytest.mark.parametrize("extension", FORMATS)
def test_no_format_leaks_personal_data_or_paths(export, extension):
    written = contents(export(extension))
    assert "food is bad" in written
    assert [secret for secret in SECRETS if secret in written] == []


def test_a_piece_of_a_masked_number_does_not_survive_in_a_label(project, export):
    [node, *_] = [node for node in project.graph.nodes.values() if "4111" in node.label]
    project.rename(node.id, "Charged 4111 twice")
    assert "Charged •••• twice" in [row["statement"] for row in csv_rows(export("csv"))]


def test_masking_can_be_turned_off_and_columns_chosen(export):
    unmasked = contents(export("html", mask=False))
    assert "4111 1111" in unmasked and "Rossi" not in unmasked and "=web" in unmasked
    chosen = contents(export("html", columns=["name", "callback"]))
    assert "Rossi" in chosen and "7946" not in chosen and "=web" not in chosen


def test_an_id_that_is_an_address_gets_one_stand_in_everywhere(project, export):
    document = json.loads(contents(export("json")))
    [soup] = [node for node in document["nodes"] if node["id"] == project.node(CHAIN[0]).id]
    assert soup["interactions"] == [soup["mentions"][0]["interaction"]] == ["masked-1"]
    assert "masked-1" in document["topics"][0]["interactions"]


def test_graphml_and_dot_hold_the_graph(project, export):
    network = nx.read_graphml(export("graphml"))
    assert dict(network.nodes(data="count")) == {
        n.id: n.count for n in project.graph.nodes.values()
    }
    assert set(network.edges) == {(edge.source, edge.target) for edge in project.graph.edges}
    assert contents(export("dot")).count(" -> ") == len(project.graph.edges)
    part = nx.read_graphml(export("graphml", node=CHAIN[1]))
    assert set(part) == {project.node(text).id for text in CHAIN}


def test_a_hidden_node_is_bridged_in_reports_and_flagged_in_json(project, export):
    soup, cold, bad = (project.node(text).id for text in CHAIN)
    project.hide(cold)
    network = nx.read_graphml(export("graphml"))
    assert cold not in network and network.has_edge(soup, bad)
    assert len(csv_rows(export("csv", node=bad))) == network.nodes[bad]["count"] == 3
    nodes = json.loads(contents(export("json")))["nodes"]
    assert [node["id"] for node in nodes if node["hidden"]] == [cold]
    with pytest.raises(entailgraph.InputError, match="hidden"):
        export("svg", node=cold)


def test_labels_stay_text_in_drawings_and_spreadsheets(project, export):
    label = '=1 <script>"x"</script> \\N'
    project.rename(CHAIN[1], label)
    drawing = ElementTree.parse(export("svg", node=label))
    texts = [element.text for element in drawing.iterfind(".//{*}text")]
    assert label in texts and "3" in texts and drawing.find(".//{*}script") is None
    assert r'"=1 <script>\"x\"</script> \\N\n(2)"' in contents(export("dot"))
    assert f"'{label}" in [row["statement"] for row in csv_rows(export("csv"))]
    book = openpyxl.load_workbook(export("xlsx"))
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert {label, TEXTS[6], "=web", f" {TEXTS[8]}"} <= {cell.value for cell in cells}
    assert all(cell.data_type != "f" for cell in cells)


def test_a_drawing_says_what_it_leaves_out(demo_file, tmp_path, monkeypatch):
    monkeypatch.setattr("entailgraph.report.drawing._NEIGHBOURS", 1)
    with entailgraph.Project.open(demo_file) as demo:
        node = max(demo.graph.nodes, key=lambda key: len(demo.graph.children(key)))
        entailgraph.export(demo, tmp_path / "out.svg", node=node)
        total = len(demo.graph.children(node))
    assert f"{total - 1} of {total} more specific not drawn" in contents(tmp_path / "out.svg")


def test_frames_agree_with_the_graph(project):
    frames = to_frames(project)
    bad = frames["statements"].set_index("id").loc[project.node(CHAIN[-1]).id]
    assert (bad["count"], bad["mean_rating"]) == (3, 2.0)
    assert bad["share"] == pytest.approx(3 / project.graph.rows.used, abs=1e-6)
    assert len(frames["interactions"]) == len(TEXTS)
    assert frames["interactions"]["date"].dt.day.tolist() == list(range(1, len(TEXTS) + 1))
    assert frames["quotes"].groupby("node").size().to_dict() == dict(
        frames["summary"][["id", "count"]].values
    )


@pytest.mark.parametrize("extension", FORMATS)
def test_an_empty_project_exports(tmp_path, extension):
    with entailgraph.build([""], engine=engine()) as empty:
        entailgraph.export(empty, tmp_path / f"out.{extension}")
    assert (tmp_path / f"out.{extension}").stat().st_size


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("out.pdf", [], ".graphml"),
        ("nowhere/out.json", [], "does not exist"),
        ("out.html", ["--column", "region"], "channel"),
        ("out.html", ["--node", "n1"], "--node goes with"),
        ("out.svg", ["--node", "n999"], "no node"),
    ],
)
def test_a_bad_request_is_explained_and_writes_nothing(
    cli, built, tmp_path, name, options, message
):
    outcome = cli("export", built, "-o", tmp_path / name, *options)
    assert outcome.code == 1 and message in outcome.err
    assert not list(tmp_path.iterdir())


def test_a_long_text_is_not_repeated_for_each_of_its_statements(tmp_path):
    things = ["soup", "lift", "door", "seat", "tap", "lamp", "desk", "oven"]
    filler = "http://example.com/" + "x" * 2000
    text = "\n\n".join(f"The {thing} is broken. {filler}" for thing in things)
    with entailgraph.build([text], engine=engine(), lang="en") as long:
        entailgraph.export(long, tmp_path / "out.csv", mask=False)
    rows = csv_rows(tmp_path / "out.csv")
    assert len(rows) >= len(things)
    assert all(row["statement"] in row["example"] and len(row["example"]) < 510 for row in rows)


def test_a_project_is_never_overwritten(cli, built, tmp_path):
    path = shutil.copy(built, tmp_path / "project.json")
    assert "is a project" in cli("export", path, "-o", path).err
    assert path.read_bytes() == built.read_bytes()


def test_a_failed_export_leaves_the_old_file(export, tmp_path, monkeypatch):
    old = contents(export("graphml"))

    def fill_the_disk(network, path, **options):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(nx, "write_graphml_xml", fill_the_disk)
    with pytest.raises(entailgraph.InputError, match="No space left"):
        export("graphml")
    assert contents(tmp_path / "out.graphml") == old
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.graphml", "p.db"]
