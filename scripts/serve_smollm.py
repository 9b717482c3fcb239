"""Serves SmolLM2 with conda-forge's llama.cpp, for the tests and benchmarks of `--llm`.

python scripts/serve_smollm.py {360M,1.7B} PORT [llama-server's options]
"""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import gguf
import rattler
import torch
from huggingface_hub import snapshot_download
from safetensors import safe_open

from entailgraph.models.pipelines import home

REVISIONS = {
    "360M": "a10cc1512eabd3dde888204e902eca88bddb4951",
    "1.7B": "31b70e2e869a7173562077fd711b654946d38674",
}


async def install(prefix: Path) -> None:
    here = rattler.VirtualPackage.detect()
    wanted = ["llama.cpp ==9222 cpu*"]
    records = await rattler.solve(["conda-forge"], wanted, virtual_packages=here)
    await rattler.install(records, prefix, show_progress=False)


def convert(folder: Path, target: Path) -> None:
    """The publisher's own weights as GGUF. The conda package has no converter."""
    config = json.loads((folder / "config.json").read_bytes())
    heads = {"q": config["num_attention_heads"], "k": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q"])
    writer.add_head_count_kv(heads["k"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    tokens = sorted(vocabulary := tokenizer["model"]["vocab"], key=vocabulary.get)
    special = {one["content"] for one in tokenizer["added_tokens"]}
    kinds = gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if one in special else kinds.NORMAL for one in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    with safe_open(folder / "model.safetensors", "pt") as weights:
        for name in weights.keys():  # noqa: SIM118
            tensor = weights.get_tensor(name)
            if count := heads.get(name.split(".")[-2].removesuffix("_proj")):
                # llama.cpp rotates neighbouring dimensions, and transformers the two halves.
                halves = tensor.reshape(count, 2, -1, tensor.shape[1])
                tensor = halves.swapaxes(1, 2).reshape(tensor.shape)
            tensor = tensor.to(torch.float16 if tensor.ndim > 1 else torch.float32)
            writer.add_tensor(names.get_name(name, [".weight"]), tensor.numpy())
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    size, port, *options = sys.argv[1:]
    prefix, name = home() / "llama.cpp", f"SmolLM2-{size}-Instruct"
    server, model = prefix / "bin" / "llama-server", prefix / f"{name}.gguf"
    if not model.exists():
        asyncio.run(install(prefix))
        whole, draft = model.with_suffix(".f16"), model.with_suffix(".q8")
        convert(Path(snapshot_download(f"HuggingFaceTB/{name}", revision=REVISIONS[size])), whole)
        subprocess.run([server.with_name("llama-quantize"), whole, draft, "Q8_0"], check=True)
        whole.unlink()
        draft.rename(model)
    fixed = ["--host", "127.0.0.1", "--port", port, "--ctx-size", "4096", "--parallel", "1"]
    os.execv(server, [server, "--model", model, *fixed, *options])
