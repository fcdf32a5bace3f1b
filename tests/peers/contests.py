"""What is held against what. A side is a list of figures, of which the best counts."""

from typing import Iterator, NamedTuple

PEERS = {
    "CLBlast": "clblast",
    "ViennaCL": "viennacl",
    "OpenBLAS": "openblas",
    "native loop": "native",
    "cuBLAS": "pytorch",
    "cuSPARSE": "pytorch",
    "PyTorch": "pytorch"
}


class Figure(NamedTuple):
    program: str  # Clarena, clpeak, or one of PEERS
    operation: str
    precision: str
    size: int = 0
    case: str = ""

    def __str__(self) -> str:
        return " ".join([self.operation.split(".")[-1], self.case]) \
            if self.program == "Clarena" else self.program


class Contest(NamedTuple):
    title: str
    ours: list[Figure]
    theirs: list[Figure]
    target: float


def ours(benchmark: str, precision: str, size: int = 0, case: str = "") -> list[Figure]:
    return [Figure("Clarena", benchmark, precision, size, case)]


def theirs(programs: str, operation: str, precision: str, size: int = 0) -> list[Figure]:
    return [Figure(program, operation, precision, size) for program in programs.split(", ")]


def on_a_cpu(p: str) -> Iterator[Contest]:
    gemm, trsm = ours("dense.gemm", p, 1024, "nn"), ours("dense.trsm", p, 1024)
    yield Contest("GEMM 1024", gemm, theirs("OpenBLAS", "gemm", p, 1024), 0.85)
    for size, case in (1024, "nt"), (1024, "tn"), (1024, "tt"), (1000, "nn"):
        yield Contest(f"GEMM {size} {case}", ours("dense.gemm", p, size, case), gemm, 0.85)
    yield Contest("solve 1024", trsm, gemm, 0.5)
    yield Contest("solve 1024", trsm, theirs("CLBlast", "trsm", p, 1024), 3)
    yield Contest("GEMM 1024", gemm, theirs("CLBlast, ViennaCL", "gemm", p, 1024), 5)
    for name in "axpy", "dot":
        vector = ours(f"vector.{name}", p, 2**26)
        yield Contest(f"{name} 64Mi", vector, theirs("native loop", name, p, 2**26), 0.85)
        yield Contest(f"{name} 64Mi", vector, theirs("CLBlast, ViennaCL", name, p, 2**26), 0.95)
    yield Contest("Poisson 2048²", ours("sparse.csr", p, 2**22, "poisson2d"),
                  theirs("ViennaCL", "poisson2d", p, 2**22), 2)


def on_a_gpu(p: str) -> Iterator[Contest]:
    gemm = ours("dense.gemm", p, 8192, "nn")
    if p == "fp32":
        yield Contest("GEMM 8192", gemm, theirs("cuBLAS", "gemm", p, 8192), 0.95)
        yield Contest("GEMM 8192", gemm, theirs("CLBlast", "gemm", p, 8192), 1.4)
    else:
        yield Contest("GEMM 8192", gemm, ours("peak.fma", p), 0.85)
        yield Contest("GEMM 8192", gemm, theirs("CLBlast, ViennaCL", "gemm", p, 8192), 2)
        yield Contest("tensor GEMM 8192", ours("dense.gemm-tensor", p, 8192),
                      theirs("cuBLAS", "gemm", p, 8192), 0.75)
    for name, target in ("triad", 0.98), ("dot", 0.95):
        yield Contest(f"{name} 64Mi", ours(f"vector.{name}", p, 2**26),
                      theirs("PyTorch", name, p, 2**26), target)
    for title, case, program, target in [("Poisson 4096²", "poisson2d", "cuSPARSE", 1),
                                         ("Poisson 4096²", "poisson2d", "ViennaCL", 1.25),
                                         ("power law 16Mi", "powerlaw", "cuSPARSE", 0.9)]:
        formats = [
            Figure("Clarena", f"sparse.{name}", p, 2**24, case)
            for name in ("csr", "coo", "ell", "sell", "hyb")
        ]
        yield Contest(title, formats, theirs(program, case, p, 2**24), target)


def list_contests(context: dict, has_cuda: bool) -> Iterator[Contest]:
    for precision in ["fp32"] + ["fp64"] * context["fp64"]:
        for contest in (on_a_cpu if context["device_type"] == "cpu" else on_a_gpu)(precision):
            if has_cuda or PEERS.get(contest.theirs[0].program) != "pytorch":
                yield contest
        yield Contest("peak", ours("peak.fma", precision), theirs("clpeak", "", precision), 1)
