"""The odd words of real posts. Without them, a tagger takes whatever it has not seen for a name."""

import random
import re
import string

_SHORT = (
    "u ur w/ w/o b/c bc pls plz thx ty tho tmrw hrs mins cust svc acct appt approx info ok yeah yep"
    " nah oh ah ha haha wow gonna wanna dunno cmon yall lmao FYI ASAP OMG BTW ETA RT PS re &amp;"
    " &gt; &lt;3 :) :-( 😡 🙏 👍 ... !!! ?! ggf. bzw. evtl. usw. naja tja ach cmq xké nn boh mah"
).split()


def code(chance: random.Random) -> str:
    return "".join(chance.choices(string.ascii_uppercase, k=chance.choice([2, 3, 3, 3, 4])))


def oddity(chance: random.Random, words: list[str]) -> str:
    """A link, tag, code or abbreviation. `words` are ordinary ones."""
    number = str(chance.randint(1, chance.choice([9, 99, 9999])))
    jumble = "".join(chance.choices(string.ascii_letters + string.digits, k=chance.randint(6, 10)))
    joined = chance.sample(words, chance.randint(1, 3))
    site = chance.choice(["t.co", "bit.ly", f"www.{joined[0]}.com", f"{joined[0]}.de"])
    return chance.choice(
        [
            f"{chance.choice(['http://', 'https://', ''])}{site}/{jumble}",
            "#" + "".join(joined),
            "#" + "".join(map(str.title, joined)),
            "@" + "".join(map(str.title, joined)),
            "@" + joined[0],
            *(code(chance), f"{code(chance)}-{code(chance)}", f"{code(chance)[:2]} {number}"),
            *(f"{code(chance)[:2]}{number}", f"#{number}", f"{number}{chance.choice('ABhx%')}"),
            *chance.sample(_SHORT, 6),
        ]
    )


def roughened(text: str, chance: random.Random, words: list[str]) -> str:
    """A text that names nobody, with a slip of the keys, a stray capital or an oddity."""
    parts = text.split()
    at = chance.randrange(len(parts))
    word, place = parts[at], chance.randrange(len(parts[at]))
    parts[at] = chance.choice(
        [
            word[:place] + word[place + 1 :],
            word[:place] + word[place] + word[place:],
            word[0] + re.sub("[aeiou]", "", word[1:]),
            *[word.title()] * 2,
            *(f"{oddity(chance, words)} {word}" for _ in range(2)),
        ]
    )
    return " ".join(parts)
