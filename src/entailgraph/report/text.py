"""Keeps customers' text from acting as anything but text."""

import re

# Escape sequences would drive a terminal, and XML forbids most of these outright.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """The text with a replacement mark for each control character. Its length stays."""
    return _CONTROLS.sub(lambda match: " " if match[0] == "\r" else "\ufffd", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))
