"""PyTorch on the first CUDA device: cuBLAS with TF32 off, cuSPARSE, and its own triad."""

import torch

from problem import Problem
from timing import Timed


def power_law(problem: Problem) -> list[torch.Tensor]:
    """Another draw from the law of Clarena's matrix."""
    n = problem.n
    lengths = (3 * (1 - torch.rand(n, device="cuda", dtype=torch.float64))**(-1 / 1.5))
    lengths = lengths.clamp(max=min(n, 32768)).long()
    starts = torch.cat([lengths.new_zeros(1), lengths.cumsum(0)])
    problem.nnz = int(starts[-1])
    place = torch.arange(problem.nnz, device="cuda") - starts[:-1].repeat_interleave(lengths)
    length = lengths.repeat_interleave(lengths)
    low, high = place * n // length, (place + 1) * n // length
    columns = low + (torch.rand(problem.nnz, device="cuda", dtype=torch.float64) *
                     (high - low)).long()
    return [starts.int(), columns.int(), torch.from_numpy(problem.draw(problem.nnz)).cuda()]


def prepare(problem: Problem) -> Timed:
    torch.backends.cuda.matmul.allow_tf32 = False
    n = problem.n
    x, y, z = (torch.from_numpy(values).cuda() for values in problem.operands(3))
    if problem.operation == "gemm":
        x, y, z = (matrix.view(n, n) for matrix in (x, y, z))
    elif problem.operation == "poisson2d":
        x = torch.sparse_csr_tensor(*(torch.from_numpy(part).cuda() for part in problem.poisson()),
                                    (n, n))
    elif problem.operation == "powerlaw":
        x = torch.sparse_csr_tensor(*power_law(problem), (n, n))
    launch = {
        "gemm": lambda: torch.mm(x, y, out=z),
        "triad": lambda: torch.add(y, x, alpha=0.7, out=z),
        "dot": lambda: torch.dot(x, y),
    }.get(problem.operation, lambda: torch.addmv(z, x, y, beta=0, out=z))
    return launch, torch.cuda.synchronize
