"""Times PyTorch on the first CUDA device, and prints GFLOP/s or GB/s.

Usage: pytorch.py gemm|triad SIZE. GEMM is cuBLAS's, with TF32 off.
"""

import sys

import torch

from timing import median_seconds


def main(kernel: str, n: int) -> None:
    torch.backends.cuda.matmul.allow_tf32 = False
    shape = (n, n) if kernel == "gemm" else (n,)
    x, y, z = (torch.rand(shape, device="cuda") * 2 - 1 for _ in range(3))
    work, launch = {
        "gemm": (2 * n**3, lambda: torch.mm(x, y, out=z)),
        "triad": (12 * n, lambda: torch.add(y, x, alpha=0.7, out=z)),
    }[kernel]
    print(work / median_seconds(launch, torch.cuda.synchronize) / 1e9)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
