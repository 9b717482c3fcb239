import torch

from entailgraph.models import hardware


def test_a_gpu_without_kernels_leaves_the_work_to_the_cpu(monkeypatch, caplog):
    def fail(*shape, **options):
        raise RuntimeError("CUDA error: no kernel image is available for execution on the device")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", fail)
    assert hardware.device.__wrapped__().type == "cpu"
    assert "no kernel image" in caplog.text
