"""Keeps customers' text from acting as anything but text."""

import re

# Escape sequences would drive a terminal, and XML forbids most of these outright.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """The text with a replacement mark for each control character. Its length stays."""
    return _CONTROLS.sub(lambda match: " " if match[0] == "\r" else "\ufffd", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def clipped(text: str, most: int) -> str:
    """One line of at most `most` characters, which says if it was cut."""
    line = one_line(text)
    return line if len(line) <= most else line[: most - 1].rstrip() + "…"
