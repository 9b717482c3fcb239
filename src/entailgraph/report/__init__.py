"""Views of a graph: the terminal, exports and the explorer page."""
