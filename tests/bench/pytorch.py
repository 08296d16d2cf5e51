"""Fills in PyTorch's times in the learning.csv that the benchmark wrote: pytorch.py FILE.

It times as timing.cu does: the median of CUDA events, with a cold L2, behind other work.
"""
import os
import statistics
import sys
from typing import Callable

try:
    import torch
    from torch.nn import functional
    from torch.nn.attention import SDPBackend, sdpa_kernel
except ImportError:
    print("Skipped: PyTorch 2.3 or later is not installed, so its times are left empty.")
    sys.exit()


def microseconds(call: Callable[[], object]) -> float:
    other = torch.ones(1 << 28, device="cuda")
    start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    laps = []
    for _ in range(13):
        other.sum()
        start.record()
        call()
        stop.record()
        stop.synchronize()
        laps.append(1000 * start.elapsed_time(stop))
    return statistics.median(laps[2:])


def time_row(work: str, case: str, count: int) -> float:
    first, second = case.split("-")
    if work == "attention":
        inputs = torch.rand(3, 4, 16, 4096, int(first), device="cuda", dtype=torch.half) * 4 - 2
        with sdpa_kernel(SDPBackend.FLASH_ATTENTION):
            return microseconds(
                lambda: functional.scaled_dot_product_attention(*inputs, is_causal=second == "causal")
            )
    columns = int(second)
    rows = torch.rand(count // columns, columns, device="cuda", dtype=getattr(torch, first)) * 8 - 4
    if work == "softmax":
        return microseconds(lambda: torch.softmax(rows, -1))
    gain, bias = rows[0].clone(), rows[1].clone()
    return microseconds(lambda: functional.layer_norm(rows, (columns,), gain, bias))


def main(path: str) -> None:
    if not torch.cuda.is_available():
        print("Skipped: this PyTorch cannot use the GPU, so its times are left empty.")
        return
    with open(path, encoding="utf-8") as file:
        lines = [line for line in file.read().splitlines() if not line.startswith("# PyTorch:")]
    print(f"\n{'work':10} {'case':18} {'ours':>9} {'PyTorch':>9} {'peer/ours':>9}")
    for number, line in enumerate(lines):
        if ",PyTorch," in line:
            work, case, count, amount, ours, peer, _, limit = line.split(",")
            theirs = time_row(work, case, int(count))
            print(f"{work:10} {case:18} {float(ours):9.1f} {theirs:9.1f} {theirs / float(ours):9.2f}")
            lines[number] = ",".join([work, case, count, amount, ours, peer, f"{theirs:.2f}", limit])
    lines.insert(1, f"# PyTorch: {torch.__version__.split('+')[0]}")
    with open(path + ".new", "w", encoding="utf-8") as file:
        file.write("\n".join(lines) + "\n")
    os.replace(path + ".new", path)


main(sys.argv[1])
