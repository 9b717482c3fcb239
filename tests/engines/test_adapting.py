import pytest

from entailgraph import InputError, check, train

THINGS = "lift kettle lamp door printer heater shower fridge router oven fan radio".split()


def test_training_learns_a_users_convention(cli, tmp_path):
    rows = ["text,hypothesis,label,topic"]
    for thing in THINGS:
        for fault in ("is noisy", "is loud", "makes a racket"):
            rows.append(f"The {thing} {fault},The {thing} is a safety risk,entailment,{thing}")
        for other in ("is ugly", "is small"):
            rows.append(f"The {thing} {other},The {thing} is a safety risk,unknown,{thing}")
    (tmp_path / "pairs.csv").write_text("\n".join(rows))
    unseen = ("The boiler is noisy", "The boiler is a safety risk")
    assert check(*unseen, engine="feedback").label != "entailment"

    outcome = cli("train", tmp_path / "pairs.csv", "--engine", "feedback", "-o", tmp_path / "mine")
    assert outcome.code == 0
    assert "before" in outcome.out
    assert check(*unseen, engine=tmp_path / "mine").label == "entailment"


def test_training_that_gains_nothing_says_so_and_keeps_the_shipped_weights(tmp_path):
    pairs = [
        (f"The {thing} is {fault}", f"The {thing} is noisy", label)
        for thing in THINGS[:5]
        for fault, label in (("very noisy", "entailment"), ("dirty", "unknown"))
    ]
    report = train(pairs, tmp_path / "mine")
    assert "keeps the shipped weights" in str(report)
    pair = ("The chips were cold", "The food was bad")
    assert check(*pair, engine=tmp_path / "mine") == check(*pair, engine="feedback")


def test_bad_labels_and_foreign_folders_are_refused(tmp_path):
    pairs = [(f"text {n}", "other", "entailment" if n % 2 else "unknown") for n in range(12)]
    with pytest.raises(InputError, match="perhaps"):
        train([*pairs, ("a b", "c d", "perhaps")], tmp_path / "new")
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="not a trained engine"):
        train(pairs, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
