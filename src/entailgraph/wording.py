"""When two texts count as the same wording."""

import hashlib
import re
import unicodedata
from functools import lru_cache

from Stemmer import Stemmer

# In a small file they are rare enough to pass for telling words.
_ARTICLES = frozenset("the an der die das den dem ein eine il lo la le gli un una".split())


def canonical(text: str) -> str:
    """The text without the differences that carry no meaning: case, spacing, final marks."""
    plain = unicodedata.normalize("NFC", text).replace("’", "'").lower()
    return " ".join(plain.split()).rstrip(" .!,;:") or plain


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


def digest(*parts: str | bytes) -> str:
    """A short name for some content, from which the content cannot be read back."""
    hashed = hashlib.blake2b(digest_size=12)
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        hashed.update(b"%d:%s" % (len(data), data))
    return hashed.hexdigest()
