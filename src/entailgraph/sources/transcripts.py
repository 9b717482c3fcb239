"""Reads WebVTT, SRT and plain chat logs as turns."""

import html
import re

from entailgraph.errors import InputError
from entailgraph.sources.speakers import Turn

_STAMP = r"(?:[\[(]?[\d][\d:./,\- ]{3,24}(?:[AP]M)?[\])]?(?: -)? *)?"
_NAMED = re.compile(
    rf"(?:- |>> )?{_STAMP}([^\W\d][\w.'’()-]*(?: [\w.'’()-]+){{0,3}}?) ?{_STAMP}: (.*)"
)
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
            speaker = voice[1].strip()
        elif not is_tagged and (named := _named(said)):
            speaker, said = named
        # A cue ends where the screen is full, often in mid-sentence.
        if turns and turns[-1][0] == speaker:
            said = f"{turns.pop()[1]} {said}"
        turns.append((speaker, said))
    return turns


def chat_turns(text: str) -> list[Turn]:
    """The turns of a log whose lines start "Name:"; none if the text is not one."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    named = [_named(line) for line in lines]
    speakers = {turn[0] for turn in named if turn}
    if sum(map(bool, named)) * 2 < len(lines) or len(speakers) < 2:
        return []
    turns: list[Turn] = []
    for line, turn in zip(lines, named, strict=True):
        turns.append(turn or (turns[-1][0] if turns else "(heading)", line))
    return turns


def _named(line: str) -> Turn | None:
    match = _NAMED.match(line)
    # "The problem is this: it broke" names nobody.
    if match and (" " not in match[1] or not match[1].split()[-1].islower()):
        return match[1], match[2]
    return None
