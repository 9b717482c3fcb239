"""Reads WebVTT and SRT as turns."""

import html
import re
from itertools import groupby

from entailgraph.errors import InputError
from entailgraph.sources.chats import named
from entailgraph.sources.speakers import Turn

_VOICE = re.compile(r"<v(?:\.\S+)? ([^>]+)>")


def subtitle_turns(text: str, origin: str) -> list[Turn]:
    """Teams marks speakers as <v Name>, and Zoom as "Name:"."""
    lines: list[str] = []
    cues = [block.split("\n") for block in re.split(r"\n\s*\n", re.sub(r"\r\n?", "\n", text))]
    for cue in cues:
        timing = next((at for at, line in enumerate(cue) if "-->" in line), len(cue))
        lines += cue[timing + 1 :]
    if not lines and text.strip().removeprefix("WEBVTT").strip():
        raise InputError(f"{origin} has no cues, such as '00:00:01.000 --> 00:00:04.000'.")
    is_tagged = any(_VOICE.search(line) for line in lines)
    turns: list[Turn] = []
    for line in lines:
        speaker = turns[-1][0] if turns else ""
        voice = _VOICE.search(line)
        said = html.unescape(re.sub(r"</?[a-z\d][^<>]*>", "", line)).strip()
        if not said:
            continue
        if voice:
            speaker = html.unescape(voice[1]).strip()
        elif not is_tagged and (turn := named(said)):
            speaker, said = turn
        turns.append((speaker, said))
    # A cue ends where the screen is full, often in mid-sentence.
    return [
        (speaker, " ".join(said for _, said in run if said))
        for speaker, run in groupby(turns, key=lambda turn: turn[0])
    ]
