"""Opens a browser at an address that holds a secret."""

import html
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def opened_in_browser(address: str) -> Iterator[None]:
    """Through a private page that leads on, since every account can read a command's arguments."""
    with TemporaryDirectory(prefix="entailgraph-") as folder:
        page, link = Path(folder, "open.html"), html.escape(address)
        page.write_text(
            f'<!doctype html><meta http-equiv="refresh" content="0;url={link}">'
            f'<a href="{link}">Open the explorer</a>',
            encoding="utf-8",
        )
        # Some browsers keep their caller waiting until the page has loaded.
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        yield
