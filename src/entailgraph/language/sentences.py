"""Cuts a text into sentences that a parser can read, keeping each character's place."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from entailgraph.language.tables import TABLES, LanguageTable

# Unpunctuated transcripts reach the parser in pieces of at most this many characters.
_LONGEST = 2000
_EMOJI = "[\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff\ufe0f\u200d]+"
_NOISE = rf"""
    (?P<gap>https?://\S+|www\.\S+|{_EMOJI}|(?<!\S)[:;]-?[()DP/]+(?!\S)|</?(?:br|p|div)\ ?/?>
        |^[ \t."“]{{0,4}}(?:@\w+[ ,:]*)+|(?<=[.!?]\ )(?:@\w+[ ,:]*)+
        |(?:(?<=[.!?])|(?<=[.!?]\ ))(?:[@\#]\w+\ ?){{1,20}}(?=$|http)
        |(?<!\S)[@\#]\w+(?:\ [@\#]\w+){{1,20}}\ ?(?=$|http))
    |(?P<sign>(?<!\w)[@\#](?=[^\W\d])|[\u200b\ufeff\u00ad])
    |(?P<entity>&\#?\w{{2,8}};)|(?P<quote>[’‘´`])|(?P<space>[^\S\n]{{2,}}|[^\S\n\ ])"""
_BREAK = re.compile(
    r"""[.!?…]+["”)]*(?=\s|$)|[!?…]+|\.{2,}|(?<=[a-zà-ù]{2})\.(?=[A-Z][a-zA-Z ])|;|:(?=\ )|\n\s*
    |(?<=\D\ )[-–—|•*]+(?=\ )|—|--+|\ (?=\(?\d\)\ )|\ (?=it'?s\ just\ (?:that|the)\ )
    |(?<=\w\ )/(?=\ \w+\ \w)""",
    re.VERBOSE,
)
_BULLET = re.compile(r"\s*(?:[-–•*>]+|\(?\d{1,2}[.)]|it'?s just(?: that|(?= the )))\s+")
_ARTICLE = re.compile(r"(?i)^\s*(?:the|my|our|der|die|das|mein\w*|il|lo|la|le|gli)\s")
_ENDS_A_SENTENCE = re.compile(r"[a-zà-ù][^\n]{0,100}[.!?]")


@dataclass(frozen=True)
class TidiedText:
    """Tidied text, with the span of the source that each of its characters stands for."""

    text: str
    origins: list[tuple[int, int]]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where these characters stand in the source."""
        return self.origins[start][0], self.origins[end - 1][1]

    def __getitem__(self, part: slice) -> "TidiedText":
        text = self.text[part]
        start = (part.start or 0) + len(text) - len(text.lstrip())
        return TidiedText(text.strip(), self.origins[start : start + len(text.strip())])


def sentences(text: str, table: LanguageTable) -> Iterator[TidiedText]:
    """The text's sentences, without links, addressees, emoji, greetings and sign-offs."""
    tidy = _tidied(text, table)
    cuts = [0, *(m.end() for m in _BREAK.finditer(tidy.text) if _ends(m, table)), len(tidy.text)]
    signed_off = False
    for start, end in pairwise(cuts):
        sentence = tidy[start:end]
        if bullet := _BULLET.match(sentence.text):
            sentence = sentence[bullet.end() :]
        if not re.search(r"[^\W\d_]{2}", sentence.text):
            continue
        if signed_off and _is_name(sentence.text):
            continue
        sentence = _without_courtesy(sentence)
        signed_off = not sentence.text and start > 0
        while len(sentence.text) > _LONGEST:
            cut = sentence.text.rfind(" ", 1, _LONGEST) % (_LONGEST + 1)
            yield _calmed(sentence[:cut])
            sentence = sentence[cut:]
        if sentence.text:
            yield _calmed(sentence)


def is_courtesy(text: str) -> bool:
    """Whether the text is only a greeting, a sign-off or a non-answer."""
    plain = " ".join(re.findall(r"\w+", text.lower()))
    # Short texts are often given the wrong language, and people greet in any.
    return len(plain) < 80 and bool(_courtesy().fullmatch(plain))


def is_lead_in(text: str) -> bool:
    """Whether the text only announces points, as "Two more things" does."""
    said = set(re.findall(r"\w+", re.sub(r"\b\d\b", "2", text.lower())))
    return any(
        not said - table.point_nouns - table.counts - table.announcing - table.openers - {"2"}
        and (text.endswith(":") or "2" in said or not said.isdisjoint(table.counts))
        for table in TABLES.values()
        if not said.isdisjoint(table.point_nouns)
    )


@cache
def _courtesy() -> re.Pattern[str]:
    return re.compile("|".join(table.courtesy for table in TABLES.values()), re.VERBOSE)


@cache
def _noise(language: str) -> re.Pattern[str]:
    spellings = sorted(TABLES[language].spellings, key=len, reverse=True)
    listed = "|".join(re.escape(spelling).replace("'", "['’]") for spelling in spellings)
    spelling = rf"(?P<spelling>(?<![\w'’./-])(?i:{listed})(?![\w'’/-]|\.\w))"
    return re.compile(f"{spelling}|{_NOISE}", re.VERBOSE | re.MULTILINE)


def _tidied(text: str, table: LanguageTable) -> TidiedText:
    pieces: list[str] = []
    origins: list[tuple[int, int]] = []
    done = 0
    for match in _noise(table.code).finditer(text):
        found = match[0].lower().replace("’", "'")
        replacement = {
            "gap": " ; ",
            "sign": "",
            "entity": html.unescape(match[0]),
            "quote": "'",
            "space": " ",
            "spelling": table.spellings.get(found, match[0]),
        }[match.lastgroup or ""]
        pieces += [text[done : match.start()], replacement]
        origins += [(place, place + 1) for place in range(done, match.start())]
        origins += [match.span()] * len(replacement)
        done = match.end()
    origins += [(place, place + 1) for place in range(done, len(text))]
    return TidiedText("".join(pieces) + text[done:], origins)


def _ends(match: re.Match[str], table: LanguageTable) -> bool:
    before = match.string[max(0, match.start() - 100) : match.start()]
    after = match.string[match.end() : match.end() + 2].lstrip()
    if match[0].startswith("\n"):
        # Mail programs wrap long lines in mid-sentence.
        line = before.rpartition("\n")[2]
        is_wrapped = 55 <= len(line) <= 80 and after[:1].isalnum()
        # A sentence that starts with a capital on one line has its full stop on the next.
        runs_on = line[:1].isupper() and line[-1].isalpha() and line.count(" ") > 1
        runs_on = runs_on and bool(_ENDS_A_SENTENCE.match(match.string, match.end()))
        return match[0].count("\n") > 1 or not (is_wrapped or runs_on) or is_lead_in(line)
    if match[0] == ":":
        return is_lead_in(re.split(r"[.,;:!?\n]", before)[-1] + ":")
    if match[0].strip() == "/":
        # "the wifi / tv did not work" is one sentence about two things.
        words = _ARTICLE.sub("", re.split(r"[/.,;!?\n]", before)[-1]).split()
        return len(words) in range(2, 6)
    if match[0] == " " and before.count("(") > before.count(")"):
        return False
    if match[0] != ".":
        return True
    word = re.split(r"[\s(]", before)[-1].lower()
    is_ordinal = table.code == "de" and bool(re.fullmatch(r"\d\d?(\.\d\d?)?", word))
    is_spaced = f"{word}.{after[:1]}".lower() in table.abbreviations or (
        re.sub(r"\s", "", before[-4:]).lower() in table.abbreviations and before[-3:-1] == ". "
    )
    # German shortens freely, and a word without a vowel is no word: "Bstg. 2", "Hst. Markt".
    is_shortened = table.code == "de" and bool(re.fullmatch(r"[^\W\daeiouyäöü]+|\w+str", word))
    return not (word in table.abbreviations or is_ordinal or is_spaced or is_shortened)


def _without_courtesy(sentence: TidiedText) -> TidiedText:
    if is_courtesy(sentence.text):
        return sentence[:0]
    first, comma, rest = sentence.text.partition(",")
    if comma and is_courtesy(first):
        return sentence[:0] if _is_name(rest) else sentence[len(first) + 1 :]
    rest, comma, last = sentence.text.rpartition(",")
    return sentence[: len(rest)] if comma and is_courtesy(last) else sentence


def _is_name(text: str) -> bool:
    parts = re.findall(r"\w+", text)
    return len(parts) <= 3 and all(part.istitle() for part in parts)


def _calmed(sentence: TidiedText) -> TidiedText:
    """One line, and in lower case where it shouts: parsers take capitals for names."""
    text = sentence.text.replace("\n", " ")
    is_shouted = sum(map(str.isupper, text)) > sum(map(str.islower, text))
    shouted = r"[A-ZÀ-Þ]+" if is_shouted else r"\b(?:NOT?|NON|NIE|MAI|TOO|NEVER|STILL|VERY)\b"
    return TidiedText(re.sub(shouted, lambda match: match[0].lower(), text), sentence.origins)
