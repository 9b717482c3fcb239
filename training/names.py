"""Makes up feedback in which the place of every name and address is known."""

import random
import re
import unicodedata
from collections.abc import Iterator

from corpus import FOLDER, read_topics
from faker import Faker
from noise import code, oddity, roughened

# These two characters enclose what is personal until `examples` turns them into spans.
OPEN, CLOSE = "\x02", "\x03"

_HOMES = {"en": ["en_GB", "en_US"], "de": ["de_DE", "de_AT"], "it": ["it_IT"]}
_ABROAD = "en_IN en_IE en_NG sw es_ES pt_BR fr_FR pl_PL tr_TR ro_RO nl_NL sv_SE cs_CZ hu_HU id_ID"
_ENDS = ["hof", "berg", "bach", "feld", "grund", "park", "anger"]
_BRAND_ENDS = ["", "", "ly", "Go", "Plus", "net", " Air", " Direct", " Ltd", "24", "Line"]
_STREETS = "Via Via Via via Viale Piazza Corso Vicolo Largo Strada P.zza Loc. C.so V.le Contrada"
_CHOICE = re.compile(r"\{([^{}]*)\}")


def _sections(name: str) -> dict[str, list[str]]:
    parts = (FOLDER / "names" / f"{name}.txt").read_text(encoding="utf-8").split("# ")[1:]
    return {title: lines for title, *lines in map(str.splitlines, parts)}


class Writer:
    """Writes in one language. Faker supplies the people and towns."""

    def __init__(self, language: str, chance: random.Random) -> None:
        self.language, self.chance, self.pick = language, chance, chance.choice
        self.lines = _sections(language)
        self.words = {title: line.split("|") for title, (line,) in _sections("words").items()}
        self.home = [Faker(code, use_weighting=False) for code in _HOMES[language]]
        everywhere = [*_ABROAD.split(), *(code for codes in _HOMES.values() for code in codes)]
        self.abroad = [Faker(code, use_weighting=False) for code in everywhere]
        plain = {one.text for t in read_topics() for one in t.wordings if one.language == language}
        for path in FOLDER.glob(f"clauses/{language}_*.txt"):
            plain.update(line[2:] for line in path.read_text(encoding="utf-8").splitlines() if line)
        self.plain = sorted(plain)
        self.vocabulary = sorted(set(re.findall(r"\b[^\W\d_]{4,}\b", " ".join(self.plain))))
        roles = [role for role in self.lines["roles"] if " " in role or "'" in role]
        self.role = re.compile(rf"\b(?:{'|'.join(roles)})\b", re.I)
        self.with_roles = list(filter(self.role.search, self.plain))

    def message(self) -> str:
        parts = [self._part() for _ in range(self.pick([1, 1, 2, 2, 3, 3, 4, 7]))]
        for _ in range(self.pick([0, 0, 0, 1, 1, 2])):
            parts.insert(self.chance.randint(0, len(parts)), oddity(self.chance, self.vocabulary))
        text = ""
        for part in parts:
            if not text.endswith(", ") and self.chance.random() < 0.8:
                part = re.sub(r"\w", lambda match: match[0].upper(), part, count=1)
            text += part + self.pick([". ", ". ", ". ", ", ", "! ", " ", "\n", " - "])
        text = text.rstrip(" ,-\n" + "." * self.pick([0, 1]))
        style = self.chance.random()
        return text.lower() if style < 0.4 else text.title() if style < 0.42 else text

    def _part(self) -> str:
        kind = self.chance.random()
        if kind < 0.25:
            return self.pick(self.plain)
        if kind < 0.45:
            return roughened(self.pick(self.plain), self.chance, self.vocabulary)
        if kind < 0.49:
            return self.role.sub(lambda _: self._slot("name"), self.pick(self.with_roles), count=1)
        text = self.pick(self.lines["sentences"])
        while _CHOICE.search(text):
            text = _CHOICE.sub(lambda match: self._slot(match[1]), text)
        return " ".join(text.split())

    def _slot(self, slot: str) -> str:
        match slot:
            case "who" if self.chance.random() < 0.2:
                return self.pick(self.lines["roles"])
            case "who" if self.chance.random() < 0.15:
                titles = {"en": "Mr Mrs Ms Dr", "de": "Herr Frau", "it": "sig. signora dott."}
                return f"{self.pick(titles[self.language].split())} {self._slot('last')}"
            case "who" | "name":
                value = self._name()
            case "first":
                value = self._first()
            case "last":
                value = self._last() if self.chance.random() < 0.75 else self._name()
            case "address":
                value = getattr(self, f"_address_{self.language}")()
            case "postcode":
                value = self.pick(self.home).postcode()
            case "place":
                return code(self.chance) if self.chance.random() < 0.25 else self._town()
            case "clause":
                return self.pick(self.plain)
            case "made-up brand":
                return self.pick(self.vocabulary).title() + self.pick(_BRAND_ENDS)
            case "brand" if self.chance.random() < 0.25:
                return self.pick([code(self.chance), *[self._slot("made-up brand")] * 2])
            case "brand":
                return self.pick(self.words["brands"])
            case "number":
                return self._number()
            case _:
                return self.pick(slot.split("|"))
        return f"{OPEN}{value}{CLOSE}"

    def _people(self) -> Faker:
        return self.pick(self.home if self.chance.random() < 0.55 else self.abroad)

    def _first(self) -> str:
        is_short = self.chance.random() < 0.2
        return self.pick(self.words["short names"]) if is_short else self._people().first_name()

    def _last(self) -> str:
        names = [self._people().last_name() for _ in range(1 + (self.chance.random() < 0.06))]
        return "-".join(names)

    def _name(self) -> str:
        first, last = self._first(), self._last()
        usual = [first, f"{first} {last}"] * 6
        rare = [f"{first[0]}. {last}", f"{first} {last[0]}", *[f"{last} {first}"] * 2]
        return self.pick([*usual, *rare, f"{first} {self._first()} {last}"])

    def _town(self) -> str:
        if self.language == "en" or self.chance.random() < 0.6:
            return self.pick(self.words["places"])
        return self.pick(self.home).city()

    def _number(self) -> str:
        return str(self.chance.randint(1, self.pick([9, 30, 99, 250, 2000])))

    def _house(self) -> str:
        return self._number() + self.pick([""] * 8 + ["a", "B", "/2", "/A"])

    def _address_en(self) -> str:
        fake = self.pick(self.home)
        name = self.pick([self.pick(self.words["road names"]), fake.last_name(), fake.city()])
        street = f"{self._house()} {name} {self.pick(self.words['roads'])}"
        street = self.pick([street] * 5 + [f"{fake.secondary_address()}, {street}"])
        street = self.pick([street] * 3 + [fake.street_address().replace("\n", ", ")])
        town = self.pick([self._town(), fake.city()])
        state = f" {self.home[1].state_abbr()}" * (fake is self.home[1])
        rest = ["", "", "", f", {town}", f", {town}{state} {fake.postcode()}"]
        return street + self.pick([*rest, f" {town} {fake.postcode()}", f", {fake.postcode()}"])

    def _address_de(self) -> str:
        fake = self.pick(self.home)
        stem = self.pick([self.pick(self.words["strassen"]), fake.last_name()])
        kind = self.pick("straße straße strasse str. weg gasse allee platz ring damm ufer".split())
        names = [stem + kind, stem + kind, fake.street_name(), f"{fake.city()}er {kind.title()}"]
        old = self.pick(["", "", "", "Großen ", "Oberen ", "Neuen "])
        names.append(
            f"{self.pick(['Am', 'Im', 'An der', 'Auf dem'])} {old}{stem}{self.pick(_ENDS)}"
        )
        town = self.pick([self._town(), fake.city()])
        rest = ["", "", f", {fake.postcode()} {town}", f" {fake.postcode()} {town}", f", {town}"]
        return f"{self.pick(names)} {self._house()}{self.pick(rest)}"

    def _address_it(self) -> str:
        (fake,) = self.home
        kind = self.pick(_STREETS.split())
        person = f"{fake.first_name()} {fake.last_name()}"
        name = self.pick([*self.chance.sample(self.words["vie"], 2), fake.last_name(), person])
        town, postcode = self._town(), fake.postcode()
        rest = ["", "", "", f", {postcode} {town}", f", {town}", f", {town}", f" {town}"]
        rest.append(f" {postcode} {town} ({fake.state_abbr()})")
        house = self.pick([" ", " ", ", ", " n. "]) + self._house()
        return f"{kind} {name}{house}{self.pick([*rest, f' int. {self._number()}'])}"


def examples(count: int) -> Iterator[tuple[str, list[bool]]]:
    """Texts, with whether each character is personal."""
    Faker.seed(0)
    chance = random.Random(0)
    english, german, italian = (Writer(language, chance) for language in _HOMES)
    for _ in range(count):
        marked = chance.choice([english] * 4 + [german, italian] * 3).message()
        text, flags, is_inside = "", [], False
        for character in unicodedata.normalize("NFC", marked):
            if character in (OPEN, CLOSE):
                is_inside = character == OPEN
            else:
                text += character
                flags.append(is_inside)
        yield text, flags
