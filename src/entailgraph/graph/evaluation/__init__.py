"""Scores edges, fragments and modifiers against gold graphs."""
