"""Finds the lines that a form or a footer puts into many texts.

Customers repeat each other too, so repetition alone never removes a line.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise

from entailgraph.sources.notices import FIRST_PERSON

FEWEST_TEXTS = 3

_FACTS = re.compile(
    r"(?:(?:your|first|last|full|ihre?|vor|nach|il tuo) ?)?"
    r"(?:name|nome|cognome|company|firma|azienda)"
    r"|(?:order|customer|account|ticket|booking) (?:number|no\.?|id)|(?:bestell|kunden)nummer"
    r"|numero (?:d['’]|di |dell['’])?(?:ordine|cliente)|priorit(?:y|ät|à)|urgency|dringlichkeit"
    r"|urgenza|department|abteilung|reparto"
    r"|(?:how (?:soon|urgent)|wie dringend|bis wann|quanto è urgente|entro quando)\b.*"
    r"|(?P<number>(?:your |ihre )?(?:e-?mail(?:[ -]ad+ress?e?)?|(?:tele)?phone(?: number)?"
    r"|telefon(?:nummer|o)?))",
    re.IGNORECASE,
)
_BODIES = re.compile(
    r"(?:your |ihre? |il tuo )?(?:message|comments?|description|details|feedback|nachricht"
    r"|kommentar|beschreibung|anliegen|messaggio|commento|descrizione)",
    re.IGNORECASE,
)
_LABELLED = re.compile(r"([^:?]{2,60})[:?][*_]*(?:\s+(.*))?")
_ADVERT = re.compile(
    r"https?://|\bwww\.|©|follow us|visit (?:us|our)|powered by|sent (?:via|from|using)"
    r"|folgen sie uns|besuchen sie|gesendet (?:über|mit)|seguici|visita(?:te)? il nostro"
    r"|inviat[oa] (?:tramite|da)|do not reply|nicht auf diese|non rispondere|contact form"
    r"|kontaktformular|modulo di contatto",
    re.IGNORECASE,
)


class Repeats:
    """The form lines, form fields and footers of a set of texts."""

    def __init__(self, texts: Sequence[str], signed: Collection[str] = ()) -> None:
        """`signed` holds the lines that stood below a signature."""
        distinct = list(dict.fromkeys(tuple(filter(None, _keys(text))) for text in texts))
        # A line that someone sent by itself is feedback wherever it stands.
        alone = {lines[0] for lines in distinct if len(lines) == 1}
        self._texts = [lines for lines in distinct if len(lines) > 1]
        self._total = sum(map(bool, distinct))
        holders = defaultdict[str, list[int]](list)
        for number, lines in enumerate(self._texts):
            for line in dict.fromkeys(lines):
                holders[line].append(number)
        self._holders = {
            line: tuple(numbers)
            for line, numbers in holders.items()
            if len(numbers) >= FEWEST_TEXTS and (line not in alone or _is_prompt(line))
        }
        labels = Counter(label for lines in self._texts for label in dict(map(_field, lines)))
        self._labels = {label for label, n in labels.items() if label and n >= FEWEST_TEXTS}
        form = self._form_lines(alone)
        self._lines = form | self._footers(form, {" ".join(line.split()) for line in signed})
        self.removed = Counter[str]()

    def remove(self, text: str) -> tuple[str, dict[str, str]]:
        """The text without them, and the fields that are no feedback, such as an order number."""
        kept, fields, asked, is_changed = [], {}, "", False
        for line, key in zip(text.split("\n"), _keys(text), strict=True):
            label, value = field if (field := _field(key))[0] in self._labels else ("", "")
            if label and _is_fact(label, value):
                fields[label], asked = value, ""
            elif label and _BODIES.fullmatch(label):
                kept.append(value)
                asked = ""
            elif key in self._lines or (label and not value):
                asked = label
            elif asked and _is_fact(asked, key):
                fields[asked], asked = key, ""
                is_changed = True
                continue
            else:
                kept.append(line)
                asked = "" if key else asked
                continue
            self.removed[key if key in self._lines else label] += 1
            is_changed = True
        return re.sub(r"\n\s*\n", "\n\n", "\n".join(kept)).strip() if is_changed else text, fields

    def _form_lines(self, alone: set[str]) -> set[str]:
        """Lines that always come together, with a prompt among them and answers that differ."""
        groups = defaultdict[tuple[int, ...], set[str]](set)
        for line, numbers in self._holders.items():
            groups[numbers].add(line)
        found: set[str] = set()
        for numbers, group in groups.items():
            prompts = set(filter(_is_prompt, group))
            answers = Counter[str]()
            for lines in (self._texts[number] for number in numbers):
                for line, following in pairwise(lines):
                    answers[line] += line in prompts and following not in group
            answered = {line for line in prompts if answers[line] * 2 >= len(numbers)}
            # In a letter that many people sent, a question is followed by the same words each time.
            is_usual = len(numbers) * 2 >= self._total and len(numbers) > FEWEST_TEXTS
            if len(answered) > 1 or (is_usual and answered - alone):
                # "Pros:" and "Staff:" say what the answer is about.
                found |= {line for line in group if len(line.split()) > 2 or line.endswith("?")}
        return {line for line in found if not FIRST_PERSON.search(line)}

    def _footers(self, form: set[str], signed: set[str]) -> set[str]:
        """Lines that only ever stand above or below what was written, and read like a firm's."""
        likely = {
            line
            for line, numbers in self._holders.items()
            if not FIRST_PERSON.search(line)
            and not re.match(r"(?i)p\.? ?s\b", line)
            and (
                line in signed
                or _ADVERT.search(line)
                or (len(numbers) * 2 >= self._total and len(line.split()) >= 10)
            )
        }
        # Lines that always come with such a line may be the rest of a letter that many people sent.
        together = {self._holders[line] for line in likely}
        shared = form | {line for line, numbers in self._holders.items() if numbers in together}
        inner, beside = set[str](), Counter[str]()
        for lines in self._texts:
            own = [at for at, line in enumerate(lines) if line not in shared]
            said = [at for at in own if len(lines[at].split()) >= 3]
            if said:
                inner.update(lines[said[0] : said[-1]])
                beside.update(likely.intersection(lines))
        return {line for line in likely - inner if beside[line] * 3 >= len(self._holders[line]) * 2}


def _keys(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.split("\n")]


def _is_prompt(line: str) -> bool:
    return line.rstrip("*_ ").endswith(("?", ":")) or line.startswith(("# ", "## ", "### ", "**"))


def _field(line: str) -> tuple[str, str]:
    """The label and the value, if the line looks like a form's field."""
    match = _LABELLED.fullmatch(line)
    label = match[1].strip("*_# ") if match else ""
    is_known = _FACTS.fullmatch(label) or _BODIES.fullmatch(label)
    return (label, match[2] or "") if match and is_known else ("", "")


def _is_fact(label: str, value: str) -> bool:
    """A phone number is one, and "Phone: keeps crashing" is not."""
    match = _FACTS.fullmatch(label)
    if match is None or not 0 < len(value.split()) <= 4:
        return False
    return not match["number"] or bool(re.search(r"@|\d{3}", value))
