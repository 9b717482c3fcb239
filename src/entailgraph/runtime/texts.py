"""When two texts count as the same, for the cache and everything else."""

import hashlib
import unicodedata


def canonical(text: str) -> str:
    """The text without the differences that carry no meaning: case, spacing, final marks."""
    plain = unicodedata.normalize("NFC", text).replace("’", "'").lower()
    return " ".join(plain.split()).rstrip(" .!,;:") or plain


def digest(*parts: str | bytes) -> str:
    """A short name for some content, from which the content cannot be read back."""
    hashed = hashlib.blake2b(digest_size=12)
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        hashed.update(b"%d:%s" % (len(data), data))
    return hashed.hexdigest()
