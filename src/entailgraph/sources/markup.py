"""Turns HTML into the text that a reader would see, with quotations marked as in plain mail."""

import html
import re
from collections.abc import Iterator
from itertools import groupby

from selectolax.lexbor import LexborHTMLParser, LexborNode

_PARAGRAPHS = frozenset("p h1 h2 h3 h4 h5 h6 blockquote pre table hr".split())
_LINES = frozenset("div li ul ol tr dl dt dd section article header footer address center".split())
_UNSEEN = frozenset("head title style script template".split())
_INLINE = """a b i u s em strong span font br img code small big sub sup strike del ins mark td th
    tbody thead tfoot col colgroup caption html body meta link label figure figcaption wbr abbr
    cite q tt kbd""".split()
_TAGS = "|".join(sorted({*_PARAGRAPHS, *_LINES, *_UNSEEN, *_INLINE})) + r"|[ovw]:\w+"
_SIGNATURES = {"gmail_signature", "moz-signature"}
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)

# One opening tag proves nothing: "<b> does not work in your editor" is about HTML. So is a
# sentence with a script in it.
_IS_HTML = re.compile(
    rf"</(?!script|style|title)(?:{_TAGS})\s*>|<br ?/?>|^\s*<(?:p|div|ul|html)[ >]|<img src=[\"']",
    re.IGNORECASE,
)
_HAS_LINES = re.compile(rf"<(?:br|{'|'.join(sorted(_PARAGRAPHS | _LINES))})[ />]", re.IGNORECASE)
# Customers type "<no reply>", "<me@example.org>" and "a<b", which a browser would swallow.
_NOT_A_TAG = re.compile(
    rf"<(?!/?(?:{_TAGS})(?:\s*/?>|\s[^<>=]{{1,200}}=[^<>]*>)|!--|!doctype|!\[)", re.IGNORECASE
)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z]\w{1,30});", re.IGNORECASE)


def without_markup(value: str) -> str:
    """A cell or a message as text, whether or not it was stored as HTML."""
    if not _IS_HTML.search(value):
        value = _ENTITY.sub(lambda match: html.unescape(match[0]).replace("\xa0", " "), value)
        # Some exports escape their HTML once more.
        if not _IS_HTML.search(value):
            return value
    if not _HAS_LINES.search(value) or not re.search(rf"</(?:{_TAGS})", value, re.IGNORECASE):
        value = re.sub(r"(?:<br ?/?>)?\r?\n", "<br>", value)
    return html_text(_NOT_A_TAG.sub("&lt;", value))


def html_text(markup: str) -> str:
    lines: list[str] = []
    for is_quoted, pieces in groupby(_pieces(markup), key=lambda piece: piece[1]):
        # A vertical tab stands for the edge of a block, and several in a row are one line break.
        text = re.sub(" +", " ", "".join(piece for piece, _ in pieces))
        text = re.sub(r" ?\v[\v ]*", "\n", text)
        marks = "> " * is_quoted
        lines += [line.strip() and marks + line.strip() for line in text.split("\n")]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _pieces(markup: str) -> Iterator[tuple[str, bool]]:
    """Each run of text, and whether it is quoted. Pages nest too deep for recursion."""
    root = LexborHTMLParser(markup).root
    stack: list[tuple[LexborNode | str, bool, bool]] = [(root, False, False)] if root else []
    while stack:
        node, is_quoted, keeps_lines = stack.pop()
        if isinstance(node, str):
            yield node, is_quoted
        elif node.is_text_node:
            spaces = r"[^\S\n]+" if keeps_lines else r"\s+"
            yield re.sub(spaces, " ", node.text_content or ""), is_quoted
        elif node.is_element_node and not _is_left_out(node):
            tag = node.tag
            edge = "\n\n" if tag in _PARAGRAPHS else "\v" if tag in _LINES else ""
            edge = " " if tag in ("td", "th") else edge
            yield "\n" if tag == "br" else edge, is_quoted
            stack.append((edge, is_quoted, False))
            inside = (is_quoted or tag == "blockquote", keeps_lines or tag == "pre")
            stack += [(child, *inside) for child in reversed(list(node.iter(include_text=True)))]


def _is_left_out(node: LexborNode) -> bool:
    attributes = node.attributes
    return (
        node.tag in _UNSEEN
        or not _SIGNATURES.isdisjoint((attributes.get("class") or "").split())
        or bool(_HIDDEN.search(attributes.get("style") or ""))
    )
