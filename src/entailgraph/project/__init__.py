"""Builds, updates, edits and queries one SQLite file."""
