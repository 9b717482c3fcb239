"""Scores engines on labelled pairs."""
