"""Web front ends. They need the `server` extra."""

from importlib.util import find_spec

from entailgraph.errors import InputError

if not (find_spec("fastapi") and find_spec("uvicorn")):
    raise InputError("The web server is not installed. Add it with: pip install '.[server]'")
