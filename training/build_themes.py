"""Trains the theme encoder on the model-written text in this folder.

python training/build_themes.py [learn] [polish] [--without FIELD ...] [--out FILE]
python training/build_themes.py --mean FILE FILE [--out FILE]
"""

import argparse
import math
import random
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import permutations, product
from pathlib import Path

import numpy as np
import torch
from averaging import averaged
from contrasts import grid, negated_headings
from corpus import KINDS, Topic, Wording, read_clauses, read_topics
from fields import LANGUAGES, Point, Subject, read_fields, read_list
from torch.nn import functional
from variety import varied

from entailgraph.engines.training.tuning import UNLABELLED, descend
from entailgraph.models import meanings
from entailgraph.models.adapters import AdapterFile, save_adapter
from entailgraph.models.encoder import Encoder
from entailgraph.models.similarity import MULTILINGUAL, sentence_vectors
from entailgraph.runtime.executor import Executor

CLAUSES_A_STEP = 72
STEPS_AN_UPDATE = 3
REWORDED_SHARE = 0.35
# Subjects of two fields that are more alike than this may be one subject.
MAYBE_THE_SAME = 0.3

CLAUSES = read_clauses()
ASIDES = [clause for clause in CLAUSES if clause.kind in ("background", "courtesy")]
NEAR_PAIRS, SHORT_ANSWERS = read_clauses("kinds"), read_clauses("short_answers")
LEADS = read_list("leads")
HEADINGS = read_list("headings")
PATTERNS = read_list("patterns")


@dataclass(frozen=True)
class Stage:
    passes: float
    rate: float
    graph_rounds: int
    """How often a pass goes through `graphs/`."""
    lists: int
    """Texts a step from each of the small lists."""
    grid_share: float


STAGES = {"learn": Stage(2, 2e-3, 2, 4, 0.3), "polish": Stage(0.25, 7e-4, 5, 10, 0.7)}


@dataclass
class Step:
    """Texts, and what is known of them by their places."""

    texts: list[str] = field(default_factory=list)
    pairs: list[tuple[int, int, float]] = field(default_factory=list)
    kinds: dict[int, int] = field(default_factory=dict)
    leads: dict[int, int] = field(default_factory=dict)
    headings: dict[int, float] = field(default_factory=dict)

    def add(self, text: str, kind: str | None = None) -> int:
        if kind:
            self.kinds[len(self.texts)] = meanings.KINDS.index(kind)
        self.texts.append(text)
        return len(self.texts) - 1


@dataclass(frozen=True)
class Clause:
    text: str
    language: str
    kind: str
    makes: tuple[tuple[Subject, Point], ...]


class Teacher:
    def __init__(self, fields: dict[str, list[Subject]], stage: Stage, seed: int) -> None:
        self.chance, self.stage = random.Random(seed), stage
        self.overall = fields.pop("overall")[0]
        self.fields = fields
        self.subjects = [subject for some in fields.values() for subject in some]
        self.clauses = {subject: clauses_on(subject) for subject in (self.overall, *self.subjects)}
        self.centres = centres(self.subjects)
        self.negated = negated_headings(self.subjects)

    def field_steps(self, name: str) -> list[Step]:
        """One pass over a field's clauses."""
        clauses = [clause for subject in self.fields[name] for clause in self.clauses[subject]]
        if name != "opposites":
            self.chance.shuffle(clauses)
        count = -(-len(clauses) // CLAUSES_A_STEP)
        return [self._step(list(part)) for part in np.array_split(np.array(clauses), count)]

    def topic_step(self, topics: list[Topic]) -> Step:
        """Pairs from the small graphs, which teach it what a specific statement leaves out."""
        step, chance = Step(), self.chance
        placed: list[tuple[int, Topic, Wording]] = []
        for topic in topics:
            chosen = chance.sample(topic.wordings, min(20, len(topic.wordings)))
            chosen = [varied(one, ASIDES, chance) for one in chosen]
            # Nearly all are complaints, which would make the head see them everywhere.
            kinds = [
                o.kind if o.kind != "complaint" or chance.random() < 0.3 else None for o in chosen
            ]
            places = [step.add(one.text, kind) for one, kind in zip(chosen, kinds, strict=True)]
            placed += [(at, topic, one) for at, one in zip(places, chosen, strict=True)]
            labels = topic.labels(chosen)
            step.pairs += [
                (places[row], places[column], labels[row, column])
                for row, column in np.argwhere(labels != UNLABELLED)
                if chosen[row].kind == chosen[column].kind
            ]
        step.pairs += [
            (at, place, 0.0)
            for (at, topic, _), (place, other, statement) in product(placed, repeat=2)
            if topic is not other and other.order.succ[statement.node]
        ]
        return self._with_lists(step)

    def _step(self, clauses: list[Clause]) -> Step:
        chance, step = self.chance, Step()
        own = list(dict.fromkeys(clause.makes[0][0] for clause in clauses))
        clauses = [self._reworded(clause, clauses) for clause in clauses]
        clauses += chance.sample(self.clauses[self.overall], 4)
        said = [(step.add(clause.text, clause.kind), clause) for clause in clauses]
        for subject in chance.sample(own, 2):
            name = subject.name[language := chance.choice(LANGUAGES)]
            bare = Clause(name, language, "subject", ((subject, Point("subject", {}, False)),))
            said.append((step.add(name, "subject"), bare))
        for subject in dict.fromkeys([*own, self.overall, *chance.sample(self.subjects, 8)]):
            for text, point in self._statements(subject, is_own=subject in own):
                place = step.add(text, point.kind if point else None)
                step.pairs += [
                    (at, place, label)
                    for at, clause in said
                    if (label := self._label(clause, subject, point)) is not None
                ]
        # A customer's own words are narrow: they take in nothing on another subject or point.
        for place, statement in chance.sample(said[:-6], min(24, len(said) - 6)):
            subjects, points = zip(*statement.makes, strict=True)
            step.pairs += [
                (at, place, 0.0 if on not in subjects else 0.1)
                for at, clause in said
                for on, made in clause.makes[:1]
                if len(clause.makes) == 1 and made not in points
                if on not in subjects or made.kind == statement.kind
            ]
        return self._with_lists(step)

    def _statements(self, subject: Subject, *, is_own: bool) -> list[tuple[str, Point | None]]:
        """Ways to put some of a subject's points. Its name stands for all of them."""
        chance = self.chance
        general = [point for point in subject.points if point.is_general and point.heading]
        specific = [point for point in subject.points if point.heading and not point.is_general]
        points = chance.sample(general, min(1, len(general)))
        if is_own:
            points += chance.sample(specific, min(len(specific), 1 if general else 2))
        found: list[tuple[str, Point | None]] = []
        for point in points:
            language = chance.choice(("en", *LANGUAGES))
            plain = [text for own, text in point.clauses if own == language][:1]
            others = [text for own, text in point.rewordings if own == language]
            usual = [point.heading[language]] * 3 + plain
            is_reworded = others and chance.random() < REWORDED_SHARE
            found.append((chance.choice(others if is_reworded else usual), point))
        if is_own and chance.random() < 0.25:
            found.append((subject.name[chance.choice(LANGUAGES)], None))
        return found

    def _label(self, clause: Clause, subject: Subject, point: Point | None) -> float | None:
        labels = [self._follows(*made, subject, point) for made in clause.makes]
        known = [label for label in labels if label is not None]
        return max(known) if known and (len(known) == len(labels) or max(known) == 1) else None

    def _follows(
        self, said_on: Subject, made: Point, subject: Subject, point: Point | None
    ) -> float | None:
        if said_on is subject:
            if point is None or point.is_general or point is made:
                return 1.0
            if made.kind in ("subject", "background"):
                return 0.0
            # A general clause often makes a specific point too.
            return None if made.kind != point.kind else 0.15 * made.is_general
        if said_on.field == subject.field != "opposites" or self.overall in (said_on, subject):
            return 0.0
        if point and point.heading["en"] == made.heading.get("en"):
            return 1.0
        return None if self.centres[said_on] @ self.centres[subject] > MAYBE_THE_SAME else 0.0

    def _reworded(self, clause: Clause, others: list[Clause]) -> Clause:
        """Mistyped, reframed, or run together with another, as the splitter sometimes leaves it."""
        alike = [o for o in others if (o.language, o.kind) == (clause.language, clause.kind)]
        other = self.chance.choice(alike)
        if self.chance.random() < 0.15 and other is not clause:
            glue = self.chance.choice(
                [" ", ", ", {"en": " and ", "de": " und ", "it": " e "}[other.language]]
            )
            return replace(
                clause, text=clause.text + glue + other.text, makes=clause.makes + other.makes
            )
        wording = Wording(clause.text, clause.language, "", clause.kind)
        return replace(clause, text=varied(wording, ASIDES, self.chance).text)

    def _with_lists(self, step: Step) -> Step:
        chance, count = self.chance, self.stage.lists
        statements = list({statement for _, statement, _ in step.pairs})
        short = chance.sample(NEAR_PAIRS, 10) + chance.sample(SHORT_ANSWERS, count)
        for clause in chance.sample(CLAUSES, 20) + short:
            place = step.add(clause.text, clause.kind)
            if clause.kind == "courtesy":
                step.pairs += [(place, statement, 0.0) for statement in statements]
        for letter, _, pattern in chance.sample(PATTERNS, count):
            text = re.sub(r"{(.*?)}", lambda match: chance.choice(match[1].split("|")), pattern)
            step.add(text, KINDS[letter])
        for text, kind in chance.sample(self.negated, count):
            step.add(text, kind)
        contrasts = grid(chance) if chance.random() < self.stage.grid_share else []
        placed = [(step.add(text), point) for text, *point in contrasts]
        step.pairs += [(a, b, float(p == q)) for (a, p), (b, q) in permutations(placed, 2)]
        # "Rude staff:" opens a list, and is a point of its own.
        remarks = [at for at in step.kinds if 0 < step.texts[at].count(" ") < 3]
        step.leads |= dict.fromkeys(remarks[:2], meanings.LEADS.index("neither"))
        for letter, _, text in chance.sample(LEADS, count):
            step.leads[step.add(text.replace("_", " "))] = "cpn".index(letter)
        for letter, _, text in chance.sample(HEADINGS, 8):
            step.headings[step.add(text)] = float(letter == "g")
        point = chance.choice([p for p in chance.choice(self.subjects).points if p.heading])
        words = point.heading[chance.choice(LANGUAGES)].split()
        step.headings[step.add(" ".join(words))] = 1.0
        step.headings[step.add(" ".join(words[: chance.randint(2, 3)][: len(words) - 1]))] = 0.0
        return step


def clauses_on(subject: Subject) -> list[Clause]:
    return [
        Clause(text, language, kind_of(subject, point, text), ((subject, point),))
        for point in subject.points
        for language, text in point.clauses
    ]


def kind_of(subject: Subject, point: Point, text: str) -> str:
    return "venting" if (subject.field, point.kind) == ("overall", "complaint") else point.kind


def centres(subjects: list[Subject]) -> dict[Subject, np.ndarray]:
    """What each subject is about, to the untuned encoder, less what its field's subjects share."""
    found = {}
    by_field = defaultdict(list)
    for subject in subjects:
        texts = [subject.name["en"], *(p.heading["en"] for p in subject.points if p.heading)]
        found[subject] = sentence_vectors(texts, MULTILINGUAL, Executor()).mean(0)
        by_field[subject.field].append(found[subject])
    centred = {s: vector - np.mean(by_field[s.field], 0) / 2 for s, vector in found.items()}
    mean = np.mean(list(centred.values()), 0)
    return {s: (v - mean) / np.linalg.norm(v - mean) for s, v in centred.items()}


def loss_of(step: Step, vectors: torch.Tensor, outputs: torch.Tensor) -> torch.Tensor:
    texts, statements, labels = (torch.tensor(column) for column in zip(*step.pairs, strict=True))
    offsets = outputs[:, meanings.OFFSETS]
    odds = meanings.SHARPNESS * (vectors @ vectors.T) + offsets[:, :1] + offsets[:, 1]
    labels = labels.float()
    each = functional.binary_cross_entropy_with_logits(
        odds[texts, statements], labels, weight=1 + (labels == 1).float(), reduction="sum"
    )
    loss = each / (20 + (labels == 1).sum())
    for known, columns, weight in (
        (step.kinds, meanings.KIND_ODDS, 2.5),
        (step.leads, meanings.LEAD_ODDS, 0.5),
    ):
        loss = loss + weight * functional.cross_entropy(
            outputs[list(known), columns], torch.tensor(list(known.values())), label_smoothing=0.03
        )
    return loss + 0.3 * functional.binary_cross_entropy_with_logits(
        outputs[list(step.headings), meanings.HEADING], torch.tensor(list(step.headings.values()))
    )


def joint_loss(encoder: Encoder, steps: list[Step]) -> torch.Tensor:
    """Several steps in one pass through the encoder, so that each update mixes fields."""
    sizes = [len(step.texts) for step in steps]
    vectors, outputs = encoder.forward([text for step in steps for text in step.texts])
    return sum(map(loss_of, steps, vectors.split(sizes), outputs.split(sizes))) / len(steps)


def train(name: str, without: list[str], path: Path) -> None:
    """`learn` writes the adapter at `path`, and `polish` goes on from it."""
    stage, seed = STAGES[name], list(STAGES).index(name)
    torch.manual_seed(seed)
    fields = {name: some for name, some in read_fields().items() if name not in without}
    teacher = Teacher(fields, stage, seed)
    topics, steps = read_topics(), []
    for _ in range(math.ceil(stage.passes)):
        some = [step for name in teacher.fields for step in teacher.field_steps(name)]
        for _ in range(stage.graph_rounds):
            teacher.chance.shuffle(topics)
            some += [teacher.topic_step(topics[at : at + 4]) for at in range(0, len(topics), 4)]
        steps += teacher.chance.sample(some, len(some))
    steps = steps[: round(len(some) * stage.passes)]
    encoder = Encoder()
    bias = torch.zeros(meanings.OUTPUTS)
    bias[meanings.OFFSETS] = -3.0
    encoder.head = {"head.weight": torch.zeros(len(bias), encoder.lean.width), "head.bias": bias}
    encoder.lean.start_adapter(layers=encoder.lean.depth, rank=16)
    adapter = encoder.lean.adapter | encoder.head
    if name == "polish":
        for key, tensor in AdapterFile.at(path).load().items():
            adapter[key].data.copy_(tensor)
    parameters = [tensor.requires_grad_() for tensor in adapter.values()]
    starts = range(0, len(steps), STEPS_AN_UPDATE)
    losses = (joint_loss(encoder, steps[at : at + STEPS_AN_UPDATE]) for at in starts)
    descend(losses, len(starts), parameters, stage.rate, "Training the theme encoder")
    save_adapter(adapter, path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stages", nargs="*", default=list(STAGES))
    parser.add_argument("--without", nargs="*", default=[], help="fields to leave out")
    parser.add_argument("--out", type=Path, default=meanings.THEME_ENCODER)
    parser.add_argument("--mean", nargs=2, type=Path, help="two runs to average instead")
    given = parser.parse_args()
    if given.mean:
        save_adapter(averaged(*(AdapterFile.at(run).load() for run in given.mean)), given.out)
    else:
        for chosen in given.stages:
            train(chosen, given.without, given.out)
