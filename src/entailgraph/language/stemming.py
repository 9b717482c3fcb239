"""Words without their endings."""

import re
from functools import lru_cache

from Stemmer import Stemmer

# In a small file they are rare enough to pass for telling words.
_ARTICLES = frozenset("the an der die das den dem ein eine il lo la le gli un una".split())


@lru_cache(maxsize=100_000)
def stem(word: str, language: str) -> str:
    """Snowball's stem."""
    word = word.lower()
    if language == "it":
        # Snowball takes "camere" for an infinitive, and leaves superlatives whole.
        word = re.sub(r"(?<=...)(h?issim|h)?[aeio]$", "a", word)
    # A stemmer cannot be shared between threads, and costs little to make.
    return str(Stemmer(language, 0).stemWord(word))


def stems(text: str, language: str) -> list[str]:
    """Those of the text's words, in alphabetical order."""
    words = re.findall(r"[^\W\d_]{2,}", text)
    return sorted({stem(word, language) for word in words if word.lower() not in _ARTICLES})
