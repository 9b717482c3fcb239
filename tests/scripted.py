"""An engine whose answers a test dictates."""

import os
import signal

from entailgraph import Judgment
from entailgraph.runtime.texts import canonical


class ScriptedEngine:
    """Affirms the (text, hypothesis) pairs that it is given, and records what it was asked."""

    def __init__(self, entailed=(), identity="scripted"):
        self.entailed = {(canonical(text), canonical(other)) for text, other in entailed}
        self.identity = f"{identity} {sorted(self.entailed)}"
        self.asked = []

    def judge(self, pairs):
        self.asked += pairs
        sides = [(canonical(pair.text), canonical(pair.hypothesis)) for pair in pairs]
        chances = [0.99 if both in self.entailed or both[0] == both[1] else 0.01 for both in sides]
        return [
            Judgment.likeliest({"entailment": p, "contradiction": 0.0, "unknown": 1 - p}, {})
            for p in chances
        ]


class FatalEngine(ScriptedEngine):
    """Kills the first process that is asked to judge."""

    def __init__(self, entailed, marker):
        super().__init__(entailed)
        self.marker = marker

    def judge(self, pairs):
        if not self.marker.exists():
            self.marker.write_text(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)
        return super().judge(pairs)
