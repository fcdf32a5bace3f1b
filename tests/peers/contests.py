"""What is held against what. A side is a list of figures, of which the best counts."""

from typing import Iterator, NamedTuple, Optional, Union

from shapes import FOR_CPUS, FOR_GPUS, draw_products

PEERS = {
    "CLBlast": "clblast",
    "ViennaCL": "viennacl",
    "OpenBLAS": "openblas",
    "native loop": "native",
    "cuBLAS": "cublas",
}
CUDA_PEERS = "cuBLAS",

# A number, or a product's "MxNxK".
Size = Union[int, str]

CASES = "nn", "nt", "tn", "tt"
THIN_PRODUCTS = [("2048x16x2048", "nn"), ("16x2048x2048", "nn"), ("16x2048x2048", "nt"),
                 ("4096x1x4096", "nn"), ("1x1x2000000", "nn")]


class Figure(NamedTuple):
    program: str  # Clarena, released, clpeak, or one of PEERS
    operation: str
    precision: str
    size: Size = 0
    case: str = ""

    def __str__(self) -> str:
        return " ".join([self.operation.split(".")[-1], self.case]) \
            if self.program == "Clarena" else self.program


class Sweep(NamedTuple):
    """Contests whose ratios have a target for their geometric mean. Their own is for the worst."""
    title: str
    target: float


class Contest(NamedTuple):
    title: str
    ours: list[Figure]
    theirs: list[Figure]
    target: float
    sweep: Optional[Sweep] = None


def ours(benchmark: str, precision: str, size: Size = 0, case: str = "") -> list[Figure]:
    return [Figure("Clarena", benchmark, precision, size, case)]


def theirs(programs: str, operation: str, precision: str, size: Size = 0,
           case: str = "") -> list[Figure]:
    return [Figure(program, operation, precision, size, case) for program in programs.split(", ")]


def on_a_cpu(p: str) -> Iterator[Contest]:
    gemm, trsm = ours("dense.gemm", p, 1024, "nn"), ours("dense.trsm", p, 1024)
    yield Contest("GEMM 1024", gemm, theirs("OpenBLAS", "gemm", p, 1024), 0.9)
    for size in 128, 256:
        yield Contest(f"GEMM {size}", ours("dense.gemm", p, size, "nn"),
                      theirs("OpenBLAS", "gemm", p, size), 0.6)
    for name in "copy", "triad":
        yield Contest(f"{name} 64Mi", ours(f"vector.{name}", p, 2**26),
                      ours("vector.axpy", p, 2**26), 0.9)
    for size, case in (1024, "nt"), (1024, "tn"), (1024, "tt"), (1000, "nn"):
        yield Contest(f"GEMM {size} {case}", ours("dense.gemm", p, size, case), gemm, 0.85)
    for shape, case in THIN_PRODUCTS:
        yield Contest(f"thin {shape} {case}", ours("dense.gemm", p, shape, case),
                      theirs("OpenBLAS", "gemm", p, shape, case), 0.7)
    yield Contest("solve 1024", trsm, gemm, 0.5)
    yield Contest("solve 1024", trsm, theirs("CLBlast", "trsm", p, 1024), 3)
    yield Contest("GEMM 1024", gemm, theirs("CLBlast, ViennaCL", "gemm", p, 1024), 5)
    for name in "axpy", "dot":
        vector = ours(f"vector.{name}", p, 2**26)
        yield Contest(f"{name} 64Mi", vector, theirs("native loop", name, p, 2**26), 0.85)
        yield Contest(f"{name} 64Mi", vector, theirs("CLBlast, ViennaCL", name, p, 2**26), 0.95)
    yield Contest("Poisson 2048²", ours("sparse.csr", p, 2**22, "poisson2d"),
                  theirs("ViennaCL", "poisson2d", p, 2**22), 2)


def on_llvmpipe() -> Iterator[Contest]:
    """The other peers would take hours here."""
    for title, name, size, case, target in [("triad 16Mi", "vector.triad", 2**24, "", 4),
                                            ("GEMM 1024", "dense.gemm", 1024, "nn", 10)]:
        yield Contest(title, ours(name, "fp32", size, case),
                      theirs("released", name, "fp32", size, case), target)


def on_matrix_units(p: str) -> Iterator[Contest]:
    # cuBLAS is fast with integers in one case only.
    products: list[tuple[Size, str, float]] = [(8192, "nt" if p == "int8" else "nn", 0.95)]
    if p == "fp16":
        products += [(8192, case, 0.9) for case in CASES[1:]]
        products += [(size, "nn", 0.85) for size in (1000, 1024, 2048, 3000)]
        products += [(shape, "nn", 0.8)
                     for shape in ("16x4096x4096", "100000x64x64", "512x11008x4096")]
    for size, case, target in products:
        yield Contest(f"tensor GEMM {size} {case}", ours("dense.gemm-tensor", p, size, case),
                      theirs("cuBLAS", "gemm", p, size, case), target)


def sweep_products(benchmark: str, p: str, rival: str, seed: int, mean: float,
                   worst: float) -> Iterator[Contest]:
    for shape, case in draw_products(seed, FOR_GPUS if rival in CUDA_PEERS else FOR_CPUS):
        yield Contest(f"drawn {shape} {case}", ours(benchmark, p, shape, case),
                      theirs(rival, "gemm", p, shape, case), worst,
                      Sweep(f"products in {p} from the seed {seed}", mean))


def against_cublas() -> Iterator[Contest]:
    for size, target in [(256, 0.85), (512, 0.85), (1024, 0.85), (2048, 0.95), (4096, 0.95),
                         (8192, 1), ("8192x128x8192", 0.8), ("128x128x65536", 0.8)]:
        yield Contest(f"GEMM {size}", ours("dense.gemm", "fp32", size, "nn"),
                      theirs("cuBLAS", "gemm", "fp32", size), target)
    for size in 512, 1024, 2048, 4096, 8192:
        yield Contest(f"solve {size}", ours("dense.trsm", "fp32", size),
                      theirs("cuBLAS", "trsm", "fp32", size), 0.9 if size == 8192 else 0.7)


def on_a_gpu(p: str) -> Iterator[Contest]:
    gemm = ours("dense.gemm", p, 8192, "nn")
    if p == "fp32":
        yield from against_cublas()
        yield Contest("GEMM 8192", gemm, theirs("CLBlast", "gemm", p, 8192), 1.4)
    else:
        yield Contest("GEMM 8192", gemm, ours("peak.fma", p), 0.85)
        yield Contest("GEMM 8192", gemm, theirs("CLBlast, ViennaCL", "gemm", p, 8192), 2)
    for name, rival, target in ("triad", "axpy", 0.98), ("dot", "dot", 0.95):
        yield Contest(f"{name} 64Mi", ours(f"vector.{name}", p, 2**26),
                      theirs("cuBLAS", rival, p, 2**26), target)
    formats = [Figure("Clarena", f"sparse.{name}", p, 2**24, "poisson2d")
               for name in ("csr", "coo", "ell", "sell", "hyb")]
    yield Contest("Poisson 4096²", formats, theirs("ViennaCL", "poisson2d", p, 2**24), 1.25)


def list_all(context: dict, seed: int) -> Iterator[Contest]:
    if "llvmpipe" in context["device"]:
        yield from on_llvmpipe()
        return
    for precision in ["fp32"] + ["fp64"] * context["fp64"]:
        yield from (on_a_cpu if context["device_type"] == "cpu" else on_a_gpu)(precision)
        if context["device_type"] == "cpu":
            yield from sweep_products("dense.gemm", precision, "OpenBLAS", seed, 0.9, 0.7)
        yield Contest("peak", ours("peak.fma", precision), theirs("clpeak", "", precision), 1)
    yield Contest("peak", ours("peak.int", "int"), theirs("clpeak", "", "int"), 1)
    for precision in context["matrix_precisions"]:
        yield from on_matrix_units(precision)
    if context["device_type"] == "gpu":
        yield from sweep_products("dense.gemm", "fp32", "cuBLAS", seed, 1, 0.85)
    if "fp16" in context["matrix_precisions"]:
        yield from sweep_products("dense.gemm-tensor", "fp16", "cuBLAS", seed, 0.9, 0.65)


def list_contests(context: dict, has_cuda: bool, seed: int) -> list[Contest]:
    return [contest for contest in list_all(context, seed)
            if has_cuda or contest.theirs[0].program not in CUDA_PEERS]


def list_beside_release(context: dict) -> list[Contest]:
    """Each of Clarena's figures that is not drawn from a seed, against the same of a release."""
    figures = [figure for contest in list_all(context, 0) if not contest.sweep
               for figure in contest.ours + contest.theirs if figure.program == "Clarena"]
    return [Contest(f"{figure} {figure.size or ''}", [figure],
                    [figure._replace(program="released")], 0.97, Sweep("figures", 1))
            for figure in dict.fromkeys(figures)]
