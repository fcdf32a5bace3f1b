"""PyTorch on the first CUDA device, for cuSPARSE."""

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
    torch.cuda.empty_cache()
    n = problem.n
    x, y = (torch.from_numpy(values).cuda() for values in problem.operands(2))
    if problem.operation == "poisson2d":
        parts = [torch.from_numpy(part).cuda() for part in problem.poisson()]
    else:
        parts = power_law(problem)
    matrix = torch.sparse_csr_tensor(*parts, (n, n))
    return lambda: torch.addmv(y, matrix, x, beta=0, out=y), torch.cuda.synchronize
