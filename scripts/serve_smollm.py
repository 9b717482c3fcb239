"""Serves SmolLM2 at eight bits with conda-forge's Ollama, to test and measure `--llm`.

python scripts/serve_smollm.py {360M,1.7B} PORT [THREADS]
"""

import asyncio
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import rattler
from huggingface_hub import snapshot_download

from entailgraph.models.pipelines import home

REVISIONS = {
    "360M": "a10cc1512eabd3dde888204e902eca88bddb4951",
    "1.7B": "31b70e2e869a7173562077fd711b654946d38674",
}
TEMPLATE = '''TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""'''


async def install(prefix: Path) -> None:
    wanted, here = ["ollama ==0.24.0 cpu*"], rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], wanted, virtual_packages=here)
    await rattler.install(records, prefix, show_progress=False)


def serve(size: str, port: str, threads: str = "1") -> None:
    prefix, name = home() / "ollama", f"smollm2-{size.lower()}"
    if not (ollama := prefix / "bin" / "ollama").exists():
        asyncio.run(install(prefix))
    own = {"HOME": str(prefix), "OLLAMA_HOST": f"127.0.0.1:{port}", "OLLAMA_NO_CLOUD": "1"}
    own |= {"OLLAMA_MODELS": str(prefix / "models")}
    server = subprocess.Popen([ollama, "serve"], env=os.environ | own, stdout=sys.stderr)
    signal.signal(signal.SIGTERM, lambda *details: sys.exit())

    def succeeds(*arguments: object) -> bool:
        command = [ollama, *arguments]
        return not subprocess.run(command, env=os.environ | own, stdout=sys.stderr).returncode

    try:
        while not succeeds("list"):
            if server.poll() is not None:
                sys.exit("Ollama did not start.")
            time.sleep(0.2)
        with tempfile.TemporaryDirectory() as folder:
            source, quantising = name, []
            if not succeeds("show", name):
                source, quantising = folder, ["--quantize", "q8_0"]
                model = f"HuggingFaceTB/SmolLM2-{size}-Instruct"
                files = ["*.json", "*.safetensors"]
                snapshot_download(
                    model, revision=REVISIONS[size], allow_patterns=files, local_dir=folder
                )
            recipe = Path(folder, "Modelfile")
            recipe.write_text(f"FROM {source}\n{TEMPLATE}\nPARAMETER num_thread {threads}\n")
            if not succeeds("create", name, "--file", recipe, *quantising):
                sys.exit("Ollama could not import the model.")
        print(f"--llm http://127.0.0.1:{port}/v1 --llm-model {name}", flush=True)
        server.wait()
    finally:
        server.terminate()


if __name__ == "__main__":
    serve(*sys.argv[1:])
