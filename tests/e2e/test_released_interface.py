"""What scripts could rely on in the releases so far. Entries may be added here, never changed."""

import json
import lzma
import shlex
import shutil
from collections import defaultdict
from statistics import median_low

import pytest

from machines import add_card
from runs import FIXTURE, crash, slow, write_run
from samples import COUNT, kernel
from sandbox import parse_csv

FIXTURES = FIXTURE.parent
COLUMNS = ("run,time,host,context,hardware,sdk,driver,device,benchmark,case,precision,size,status,"
           "value,unit,seconds,spread,samples,max_error,flags,profile,stage,detail,version,"
           "bandwidth,conversion_seconds,build_options,environment,rounds,margin,share")
COLUMNS_0_2_0 = COLUMNS + ",variant,shape,clock,power,per_watt"
COLUMNS_0_3_0 = COLUMNS_0_2_0 + ",ending,fault_rank"
SERIES_COLUMNS = ("run,host,context,benchmark,time,value,unit,checks,errors,offset,bits,failures,"
                  "temperature,clock,power,limits")
SERIES_COLUMNS_0_3_0 = SERIES_COLUMNS + (",slowest,ending,ecc_corrected,ecc_uncorrected,"
                                         "remapped_rows,xids,pcie_replays,aer_corrected,"
                                         "aer_uncorrected,resets,xid")
MATRIX = "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 1 1\n2 2 2\n"
COPY = "--bench vector.copy --size 64 --precision fp32"

# Each line is an exit status and a command. They run in order, in one folder.
SCRIPT = f"""
0 --version
0 --help
0 list --verbose --timeout 60
0 list --json
0 run {COPY} --context pocl --preset quick --rounds 2 --no-tuning --output run --csv run.csv
0 run {COPY} --context pocl/cpu --profile conservative --env A=b --build-options -w --csv -
0 run --bench sparse.csr --matrix m.mtx --case m --context pocl --timeout 60 --csv -
1 run {COPY} --context bad --csv -
2 run --bench nothing
0 check {COPY} --context pocl --repeat 2 --csv -
0 check --kernel k.cl --context pocl --no-cache --csv -
1 check {COPY} --context bad --output check --csv -
0 report check --out reports
0 tune {COPY} --context pocl --budget 1 --csv -
0 tune --show
0 tune --export tuning.json
0 tune --reset
0 matrix m.mtx
0 matrix m.mtx --json
2 matrix k.cl
0 compare a slower --all
0 compare a a --fail-on-regression 10
1 compare a slower --fail-on-regression 10
1 compare a broken --fail-on-regression 10
0 compare a slower broken --json
0 export a slower --bench vector --salvage --csv -
0 export a --html a.html --markdown a.md --chart a.pdf
0 export a --chart a.png
0 export a --chart a.svg
2 export nothing --csv -
3 list
3 run
"""

# What 0.2.0 added. The SDK “card” plays a GPU, and “odd” refuses to compile clz().
SCRIPT_0_2_0 = f"""
0 list --json --icd vendors/pocl.icd --host ant --slurm=-N1 --local --copy-bundle
0 run --family vector --range vector=1Ki..1Ki --same-kernels --context pocl --csv -
0 run --shape 8x4x2 --bench dense.gemm --case nn --context ant:pocl --host ant --csv -
0 run --resume stopped --matrix m.mtx --icd vendors/pocl.icd --csv -
0 run --kernel k.cl --tolerance 1% --save-outputs saved --context pocl --rounds 1 --csv -
1 check {COPY} --context bad --output check --csv -
0 report check --out tried --icd vendors/bad.icd --run
0 report check --out untried --no-run
1 health --context bad --env A=b --timeout 60 --output health --csv health.csv --json
0 stress --context card --bench stress.memory --duration 0.5 --memory 50 --output load --csv s.csv
0 export load --series series.csv
0 export a --summary summary.csv --card card.png
0 compare a slower broken --json --pair pocl/cpu=pocl/cpu
0 compare a a --require-all
1 compare a half --require-all
7 capture --out captured --budget 1MiB -- sh -c 'exit 7'
0 serve --task 1
0 reduce --kernel clz.cl --context odd --out reduced --budget 1
"""

# What 0.3.0 added. The SDK “sound” compiles quickly. To the doctor, the copies of PoCL clash.
HUNT = "hunt --context sound --duration 0.001 --seed 1"
SCRIPT_0_3_0 = f"""
0 list --json
0 run {COPY} --context pocl --rounds 1 --output run --junit run.xml --json
1 run {COPY} --context bad --output failed --json
0 run --resume stopped --trust --quiet
0 show run --json
1 show failed --json
0 show run reference:h200 --verbose --junit shown.xml
0 compare run reference:h200
0 compare a slower broken --json
1 check {COPY} --context bad --write-expect known --output check --json
1 show check --quiet
0 check {COPY} --context bad --expect known --csv -
0 report check --out reports --all --no-run
0 check --bench builtin,generated --case clz,structs --context sound --csv -
0 check --bench sparse.csr --case fem,graph --size 64 --precision fp32 --context sound --csv -
0 check --kernel k.cl --case count --allow-read vendors --context sound --csv -
0 {HUNT} --out found --expect known --write-expect hunted --output hunt --csv hunt.csv --json
1 hunt --context bad --duration 0.001 --seed 1 --csv -
1 doctor --program darktable --icd vendors/pocl.icd --timeout 60 --json
2 doctor --program nothing
7 with --context pocl --env A=b --icd vendors/pocl.icd -- sh -c 'exit 7'
0 try --context pocl --rounds 1 --result out --tolerance 1e-3 --save-outputs saved --csv try.csv \
  --json -- sh -c '"$APPLICATION" repeats > out'
2 try --context pocl -- true
1 health --context bad --json
0 stress --context card --bench stress.memory --duration 0.5 --csv s.csv --json
0 matrix edges.csv --json
"""


def list_fields(value, path):
    """Each value's place and type, as in "list.sdks[].id: str". A null has only the type "any"."""
    if isinstance(value, dict):
        return {field for key in value for field in list_fields(value[key], f"{path}.{key}")}
    if isinstance(value, list):
        return {f"{path}: list"}.union(*(list_fields(item, f"{path}[]") for item in value))
    kind = "number" if type(value) in (int, float) else type(value).__name__
    return {f"{path}: any"} | (set() if value is None else {f"{path}: {kind}"})


def run_script(box, script=SCRIPT, columns=COLUMNS):
    """Returns the fields of the JSON that it printed."""
    box.add_pocl()
    box.add_faulty("bad", "error launch", "set driver 2")
    box.write("m.mtx", MATRIX)
    box.write("k.cl", COUNT)
    write_run(box, "a", host="ant")
    write_run(box, "slower", 2, "bee", "9", slow(3))
    write_run(box, "broken", 3, "cat", change=crash("vector.triad"))
    (box.folder / "empty").mkdir()
    fields = set()
    for line in script.strip().splitlines():
        status, *arguments = shlex.split(line)
        if status == "3":
            box.env["OCL_ICD_VENDORS"] = str(box.folder / "empty")
        printed = box.cli(*arguments, status=int(status)).stdout
        if "--json" in arguments:
            fields |= list_fields(json.loads(printed), arguments[0])
        elif arguments[-2:] == ["--csv", "-"] and status != "2":
            assert printed.startswith(columns) and parse_csv(printed), line
    return fields


def test_the_released_commands_keep_their_statuses_columns_and_fields(box):
    released = set((FIXTURES / "released-json-fields.txt").read_text().splitlines())
    assert len(released) > 150
    assert released - run_script(box) == set()


def run_script_0_2_0(box):
    """Its ssh and srun start Clarena on this machine."""
    box.add_pocl()
    add_card(box, "0000:03:00.0", "1002:744c")
    unserved = list_fields(box.listing(), "list")
    box.add_faulty("card", "set memory 40000000", "set type gpu", "slow finish")
    box.add_faulty("odd", "set prelude #define clz(x) lost")
    box.write("clz.cl", kernel("*out = clz(1);", "arg_out: 0 buffer int[1] 31"))
    box.env.update(CLARENA_SSH='f() { sh -c "$2"; }; f',
                   PATH=f"{box.folder}/bin:{box.env['PATH']}")
    box.write("bin/srun", '#!/bin/sh\nwhile [ "$1" != sh ]; do shift; done\n'
              'SLURM_PROCID=0 SLURM_NTASKS=1 SLURMD_NODENAME=n1 exec "$@"\n').chmod(0o755)
    box.rows("--bench", "sparse.csr", "--matrix", box.write("m.mtx", MATRIX), "--context", "pocl",
             "--output", "whole")
    box.write("stopped", (box.folder / "whole").read_text().splitlines(keepends=True)[0])
    box.write("half", "".join(line for line in FIXTURE.read_text().splitlines(keepends=True)
                              if '"context":"pocl/cpu"' not in line))
    return unserved | run_script(box, SCRIPT_0_2_0, COLUMNS_0_2_0)


@pytest.mark.large
def test_so_do_those_of_0_2_0(box):
    released = set((FIXTURES / "released-json-fields-0.2.0.txt").read_text().splitlines())
    assert len(released) > 50
    assert released - run_script_0_2_0(box) == set()
    for name, columns in [("s.csv", SERIES_COLUMNS), ("series.csv", SERIES_COLUMNS),
                          ("health.csv", COLUMNS_0_2_0),
                          ("summary.csv", "benchmark,case,precision,size,unit,pocl/cpu,")]:
        assert (box.folder / name).read_text().startswith(columns)
    for pattern in ("saved/**/*.npy", "tried/*/report.md", "untried/*/report.md", "card.png",
                    "reduced/reduced.cl"):
        assert list(box.folder.glob(pattern))


def run_script_0_3_0(box):
    box.add_pocl()
    box.add_quick("sound")
    box.add_faulty("card", "set memory 40000000", "set type gpu", "slow finish")
    box.env["APPLICATION"] = str(box.build / "tests/application/application")
    box.write("edges.csv", "source,target,weight\n0,1,2\n1,0,3\n")
    box.rows(*COPY.split(), "--context", "pocl", "--rounds", 1, "--output", "whole")
    box.write("stopped", (box.folder / "whole").read_text().splitlines(keepends=True)[0])
    return run_script(box, SCRIPT_0_3_0, COLUMNS_0_3_0)


@pytest.mark.large
def test_so_do_those_of_0_3_0(box):
    released = set((FIXTURES / "released-json-fields-0.3.0.txt").read_text().splitlines())
    assert len(released) > 800
    assert released - run_script_0_3_0(box) == set()
    for name, start in [("s.csv", SERIES_COLUMNS_0_3_0), ("hunt.csv", COLUMNS_0_3_0),
                        ("try.csv", COLUMNS_0_3_0), ("run.xml", "<?xml"), ("shown.xml", "<?xml")]:
        assert (box.folder / name).read_text().startswith(start)
    for pattern in "saved/**/*out*", "reports/*/report.md", "found", "hunted":
        assert list(box.folder.glob(pattern))


@pytest.mark.large
def test_a_folder_that_0_2_0_captured_replays(box):
    box.add_pocl()
    shutil.copytree(FIXTURES / "capture-0.2.0-release", box.folder / "out")
    rows = box.check("--kernel", "out", status=0)
    assert [(row["status"], row["flags"]) for row in rows] == [("ok", "")] * 8


@pytest.mark.parametrize("name", ["h200-check", "h200-quick", "h200-rounds", "h200-0.2-check",
                                  "h200-0.2-standard", "h200-0.2-stress"])
def test_a_gpus_run_from_the_release_opens_whole(box, name):
    (box.folder / "run").write_bytes(lzma.decompress((FIXTURES / f"{name}.jsonl.xz").read_bytes()))
    released = parse_csv(lzma.decompress((FIXTURES / f"{name}.csv.xz").read_bytes()).decode())
    rows = parse_csv(box.cli("export", "run", "--csv", "-").stdout)
    conversions = defaultdict(list)
    for line in map(json.loads, (box.folder / "run").read_text().splitlines()):
        if line["type"] == "attempt":
            conversions[line["job"]["benchmark"], line["job"]["precision"], line["size"]].append(
                line["conversion_seconds"])
    for old, new in zip(released, rows, strict=True):
        # An interval is an estimate, whose method may improve.
        assert bool(new["margin"]) == bool(old.pop("margin"))
        # The release gave the last round's conversion, where the low median is right.
        if old["conversion_seconds"] and int(new["rounds"]) > 1:
            times = conversions[old["benchmark"], old["precision"], int(old["size"])]
            assert float(old.pop("conversion_seconds")) == pytest.approx(times[-1], rel=1e-5)
            assert float(new["conversion_seconds"]) == pytest.approx(median_low(times), rel=1e-5)
        assert old.items() <= new.items()
    box.cli("export", "run", "--html", "run.html", "--markdown", "run.md")


def test_a_run_on_another_host_and_a_stress_test_of_0_2_0_open_whole(box):
    for name in "host", "stress":
        (box.folder / name).write_bytes(
            lzma.decompress((FIXTURES / f"h200-{name}-0.2.0.jsonl.xz").read_bytes()))
    rows = parse_csv(box.cli("export", "host", "--csv", "-").stdout)
    assert len(rows) > 40 and all(row["value"] for row in rows)
    assert {(row["host"], row["context"]) for row in rows} == {("gpu1", "nvidia/gpu-0000:00:06.0")}
    series = parse_csv(box.cli("export", "stress", "--series", "-").stdout)
    assert sum(int(row["checks"]) for row in series if row["value"]) == 11168 + 274
