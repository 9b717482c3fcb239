"""Entailment graphs of what customers say, from specific statements to general ones."""

from entailgraph.api.building import build, link, preview, split
from entailgraph.api.checking import analyse, check, check_pairs, train
from entailgraph.engines.protocol import Engine, Judgment, Pair
from entailgraph.errors import EntailgraphError, InputError, ModelError, ProjectError
from entailgraph.graph.model import Edge, Graph, Mention, Node, Topic
from entailgraph.language.fragment import Fragment, Statement
from entailgraph.project.project import Count, Project
from entailgraph.project.scale import Scale
from entailgraph.report.exports import export, to_frames
from entailgraph.report.plots import Plot, plot
from entailgraph.sources.interaction import Interaction, Reading

__all__ = [
    "Count",
    "Edge",
    "Engine",
    "EntailgraphError",
    "Fragment",
    "Graph",
    "InputError",
    "Interaction",
    "Judgment",
    "Mention",
    "ModelError",
    "Node",
    "Pair",
    "Plot",
    "Project",
    "ProjectError",
    "Reading",
    "Scale",
    "Statement",
    "Topic",
    "analyse",
    "build",
    "check",
    "check_pairs",
    "export",
    "link",
    "plot",
    "preview",
    "split",
    "to_frames",
    "train",
]
