"""PyTorch on the first CUDA device: cuBLAS, with TF32 only on request, cuSPARSE, and a triad."""

from typing import Callable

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


def draw_operand(problem: Problem, rows: int, columns: int, transposition: str) -> torch.Tensor:
    values = torch.from_numpy(problem.draw(rows * columns)).cuda()
    if problem.precision == "int8":
        values = (values * 127).to(torch.int8)
    values = values.to({"fp16": torch.float16, "bf16": torch.bfloat16}.get(problem.precision,
                                                                           values.dtype))
    return values.view(columns, rows).t() if transposition == "t" else values.view(rows, columns)


def prepare_product(problem: Problem) -> Callable[[], object]:
    """The results have at least 32 bits, as Clarena's do."""
    first, second = problem.case or "nn"
    a = draw_operand(problem, problem.m, problem.k, first)
    b = draw_operand(problem, problem.k, problem.n, second)
    if problem.precision == "int8":
        return lambda: torch._int_mm(a, b)
    if problem.precision in ("fp16", "bf16"):
        return lambda: torch.mm(a, b, out_dtype=torch.float32)
    c = a.new_empty(problem.m, problem.n)
    return lambda: torch.mm(a, b, out=c)


def prepare(problem: Problem) -> Timed:
    torch.cuda.empty_cache()
    torch.backends.cuda.matmul.allow_tf32 = problem.precision == "tf32"
    if problem.operation == "gemm":
        return prepare_product(problem), torch.cuda.synchronize
    n = problem.n
    x, y, z = (torch.from_numpy(values).cuda() for values in problem.operands(3))
    if problem.operation == "trsm":
        x, y, z = (matrix.view(n, n) for matrix in (x, y, z))
    elif problem.operation == "poisson2d":
        x = torch.sparse_csr_tensor(*(torch.from_numpy(part).cuda() for part in problem.poisson()),
                                    (n, n))
    elif problem.operation == "powerlaw":
        x = torch.sparse_csr_tensor(*power_law(problem), (n, n))
    launch = {
        "trsm": lambda: torch.linalg.solve_triangular(x, y, upper=False, out=z),
        "triad": lambda: torch.add(y, x, alpha=0.7, out=z),
        "dot": lambda: torch.dot(x, y),
    }.get(problem.operation, lambda: torch.addmv(z, x, y, beta=0, out=z))
    return launch, torch.cuda.synchronize
