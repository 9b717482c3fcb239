"""Adapts engines to labelled pairs."""
