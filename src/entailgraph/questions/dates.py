"""Days and times of day, as people put them in English, Italian and German questions."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from entailgraph.questions.domain import DATE, TIME
from entailgraph.questions.mentions import Referent

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_WEEKDAYS = """mondays?|luned[iì]|montag tuesdays?|marted[iì]|dienstag
    wednesdays?|mercoled[iì]|mittwoch thursdays?|gioved[iì]|donnerstag fridays?|venerd[iì]|freitag
    saturdays?|sabato|samstag sundays?|domenica|sonntag""".split()
_MONTHS = """jan(?:uary?)?|gennaio feb(?:ruary?)?|febbraio march|marzo|märz april|aprile
    may|maggio|mai june|giugno|juni july|luglio|juli aug(?:ust)?|agosto sept?(?:ember)?|settembre
    o[ck]t(?:ober)?|ottobre nov(?:ember)?|novembre de[cz](?:ember)?|dicembre""".split()
_MONTH = "|".join(_MONTHS)
_DAYS_AHEAD = {
    "(?:the )?day after tomorrow|dopodomani|übermorgen": 2,
    "tomorrow|domani|domattina|(?<!guten )(?<!heute )morgen": 1,
    "today|tonight|this (?:evening|afternoon|morning)|oggi|stasera|stanotte|stamattina|heute"
    "|quest[ao] (?:sera|pomeriggio|mattina)": 0,
    "yesterday|last night|ieri|gestern": -1,
}
_PARTS_OF_DAY = {
    "tonight|stasera|stanotte|(?:this |last |questa )?(?:evening|night|sera|serata|abends?)": (
        "18:00",
        "24:00",
    ),
    "(?:this |questo )?(?:afternoon|pomeriggio|nachmittags?)": ("12:00", "18:00"),
    "stamattina|domattina|(?:this |questa )?(?:morning|mattina|vormittags?)": ("00:00", "12:00"),
}
_CLOCK = r"(\d{1,2})(?:[:.](\d\d))? ?(am|pm|a\.m\.|p\.m\.|o'clock|uhr)?"
_AFTER, _BEFORE = "after|from|dopo le|dalle|nach|ab", "before|until|prima delle|entro le|vor"
_AROUND = "around|verso le|gegen"
_NOT_A_TIME = r"(?![\d/:]|[.,]\d| ?(?:euros?|€|\$|%|dollars?|min\w*|hours?|ore|stars?|years?)\b)"


def find_dates(question: str, today: date, first_hour: int = 0) -> list[Referent]:
    """Days and times. "Tonight" is one of each, on the same words.

    A bare hour before `first_hour` is taken as p.m.
    """
    days: list[Referent] = []
    for match, found in _days(question, today):
        if not any(day.overlaps(match.span()) for day in days):
            values = tuple(day.isoformat() for day in found)
            days.append(Referent(match.span(), ", ".join(values), {DATE: values}))
    times: list[Referent] = []
    for match, start, end in _times(question, first_hour):
        is_a_day = match[0][-1].isdigit() and any(day.overlaps(match.span()) for day in days)
        if not is_a_day and not any(time.overlaps(match.span()) for time in times):
            times.append(Referent(match.span(), f"{start} to {end}", {TIME: (start, end)}))
    return days + times


def _find(pattern: str, text: str) -> Iterator[re.Match[str]]:
    return re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", text, re.IGNORECASE)


def _days(text: str, today: date) -> Iterator[tuple[re.Match[str], list[date]]]:
    def after(*counts: int) -> list[date]:
        return [today + timedelta(count) for count in counts]

    day, year = r"(?P<day>\d{1,2})(?:st|nd|rd|th|°)?", r"(?:,? (?P<year>\d{4}))?"
    weekday = "|".join(_WEEKDAYS)
    for pattern in (
        r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)",
        rf"(?:(?:{weekday}),? (?:the )?)?{day}\.? (?:of )?(?P<month>{_MONTH}){year}",
        rf"(?:(?:{weekday}),? )?(?P<month>{_MONTH}) (?:the )?{day}{year}",
        r"(?P<day>\d{1,2})/(?P<month>\d{1,2})(?:/(?P<year>\d{4}))?",
    ):
        for match in _find(pattern, text):
            # "31 February" is left as words that were not understood.
            with suppress(ValueError):
                yield match, [_calendar_day(match, today)]
    for pattern, ahead in _DAYS_AHEAD.items():
        yield from ((match, after(ahead)) for match in _find(pattern, text))
    monday = -today.weekday()
    for match in _find(r"(next |prossimo )?(?:week-?end|fine settimana|wochenende)", text):
        saturday = monday + 5 + 7 * bool(match[1] and today.weekday() >= 5)
        yield match, after(*range(max(saturday, 0), saturday + 2))
    for match in _find("this week|questa settimana|diese woche", text):
        yield match, after(*range(monday + 7))
    for match in _find("next week|prossima settimana|settimana prossima|nächste woche", text):
        yield match, after(*range(monday + 7, monday + 14))
    for number, names in enumerate(_WEEKDAYS):
        for match in _find(rf"(next |prossim[oa] |nächsten )?(?:{names})( prossim[oa])?", text):
            ahead = (number - today.weekday()) % 7
            yield match, after(ahead or 7 * bool(match[1] or match[2]))


def _calendar_day(match: re.Match[str], today: date) -> date:
    """Without a year, the next such day."""
    name, day = match["month"], int(match["day"])
    months = (at for at, names in enumerate(_MONTHS, 1) if re.fullmatch(names, name, re.IGNORECASE))
    month = int(name) if name.isdigit() else next(months)
    is_past = (month, day) < (today.month, today.day)
    return date(int(match["year"] or today.year + is_past), month, day)


def _times(text: str, first_hour: int) -> Iterator[tuple[re.Match[str], str, str]]:
    parts = [
        (match, *hours)
        for pattern, hours in _PARTS_OF_DAY.items()
        for match in _find(f"(?<!good )(?<!buona )(?<!guten )(?:{pattern})", text)
    ]
    leads = f"({_AFTER})|({_BEFORE})|({_AROUND})|at|alle|um"
    for match in _find(rf"(?:{leads}) {_CLOCK}{_NOT_A_TIME}", text):
        hour, minute, half = int(match[4]), int(match[5] or 0), (match[6] or "").lower()[:1]
        if hour > 24 or minute > 59:
            continue
        if half in ("a", "p") and hour <= 12:
            hour = hour % 12 + 12 * (half == "p")
        elif hour < 12 and match[4][0] != "0":
            # The nearest part of the day that the question names outranks the domain's habit.
            part = min(parts, key=lambda one: abs(one[0].start() - match.start()), default=None)
            hour += 12 * (part[1] >= "12:00" if part else hour < first_hour)
        at, slack = 60 * hour + minute, 45 * bool(match[3])
        start, end = (
            (at, 1440) if match[1] else (0, at) if match[2] else (at - slack, at + slack + 1)
        )
        yield match, _clock(start), _clock(end)
    yield from parts


def _clock(minutes: int) -> str:
    return "{:02}:{:02}".format(*divmod(min(max(minutes, 0), 1440), 60))
