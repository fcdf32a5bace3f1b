"""An isolated home and set of SDKs to run Clarena's programs in."""

import csv
import hashlib
import io
import json
import os
import resource
import shutil
import subprocess
import time
from pathlib import Path

SYSTEM_VENDORS = Path("/etc/OpenCL/vendors")
SANITIZER_VARIABLES = "ASAN_OPTIONS", "G_SLICE"
FAMILIES = "vector", "dense", "sparse", "transfer", "peak", "latency"
OCLGRIND = "/usr/lib/oclgrind/liboclgrind-rt-icd.so"


def system_library(name):
    """The library of an SDK that the distribution installed, such as pocl or rusticl."""
    return (SYSTEM_VENDORS / f"{name}.icd").read_text().strip()


def records(path):
    """Those on the whole lines of a run file."""
    return [json.loads(line) for line in path.read_text().split("\n")[:-1]] if path.exists() else []


def parse_csv(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def wait_for(condition, what, seconds=60):
    """Polls until condition() gives something true, and returns that."""
    deadline = time.monotonic() + seconds
    while True:
        start = time.monotonic()
        if result := condition():
            return result
        assert start < deadline, f"gave up waiting for {what}"
        # A look at a window is costly, and what is waited for needs the cores too.
        time.sleep(min(0.02 + time.monotonic() - start, 0.5))


class Sandbox:
    def __init__(self, build, folder, cache):
        self.source = Path(__file__).resolve().parent.parent
        self.build = build
        self.folder = folder
        self.cli_path = build / "src/cli/clarena-cli"
        # Where Clarena has PoCL keep what it compiles, for the tests' other programs to share.
        owner = f"{os.uname().nodename}\n{system_library('pocl')}"
        digest = hashlib.sha256(owner.encode()).hexdigest()
        self.compiled = cache / "clarena/drivers" / digest[:16] / "cache"
        self.vendors = folder / "vendors"
        self.vendors.mkdir()
        (folder / "tmp").mkdir()
        self.env = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "HOME": str(folder),
            "XDG_CACHE_HOME": str(cache),
            "XDG_CONFIG_HOME": str(folder / "config"),
            "XDG_DATA_HOME": str(folder / "data"),
            "TMPDIR": str(folder / "tmp"),
            "OCL_ICD_VENDORS": str(self.vendors),
            "CLARENA_SYSFS": str(folder / "sys"),
            "G_DEBUG": "fatal-warnings",
            **{name: os.environ[name] for name in SANITIZER_VARIABLES if name in os.environ},
            # Workers inherit this, which is how workers() tells them from anyone else's.
            "CLARENA_TEST_SANDBOX": str(folder),
        }

    def add_sdk(self, name, library):
        (self.vendors / f"{name}.icd").write_text(f"{library}\n")

    def add_system_sdk(self, name):
        self.add_sdk(name, system_library(name))

    def add_pocl(self):
        self.add_system_sdk("pocl")

    def add_faulty(self, name, *faults, own_cache=False, real=None, file=None):
        """Registers PoCL, or another real library, again under the id name, with faults as
        tests/faulty-icd/README.md lists them, such as "crash launch kernel=triad"."""
        library = self.folder / (file or f"lib{name}.so")
        shutil.copy(self.build / "tests/faulty-icd/libfaulty.so", library)
        real = real or system_library("pocl")
        faults += (f"set cache {self.compiled}",) * (not own_cache)
        Path(f"{library}.faults").write_bytes(os.fsencode("\n".join([real, *faults]) + "\n"))
        self.add_sdk(name, library)

    def add_vendor(self, name, *faults):
        """As add_faulty(), under a platform of its own, so that it has its own voice."""
        self.add_faulty(name, f"set platform Vendor {name}", *faults)

    def add_quick(self, name, *faults):
        """As add_vendor(), on Oclgrind passed off as a CPU. It compiles in a fraction of PoCL's
        time and computes slowly, so it suits tests of Clarena that build many tiny kernels."""
        self.add_faulty(name, f"set platform Vendor {name}", "set simulator no", *faults,
                        real=OCLGRIND)

    def start(self, *arguments, **options):
        """Starts clarena-cli and returns its Popen."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.Popen([self.cli_path, *map(str, arguments)], env=self.env,
                                cwd=self.folder, encoding="utf-8", **options)

    def cli(self, *arguments, status=0, memory_limit=None):
        """Runs clarena-cli, checks its exit status and returns the CompletedProcess."""
        def limit_memory():
            resource.setrlimit(resource.RLIMIT_AS, (memory_limit, memory_limit))

        result = subprocess.run([self.cli_path, *map(str, arguments)], env=self.env, timeout=400,
                                cwd=self.folder, stdin=subprocess.DEVNULL, capture_output=True,
                                encoding="utf-8", preexec_fn=limit_memory if memory_limit else None)
        assert result.returncode == status, result.stdout + result.stderr
        return result

    def listing(self, *arguments, status=0):
        return json.loads(self.cli("list", "--json", *arguments, status=status).stdout)

    def rows(self, *arguments, status=0):
        """Runs benchmarks and returns the CSV's rows as dictionaries."""
        return parse_csv(self.cli("run", "--csv", "-", *arguments, status=status).stdout)

    def check(self, *arguments, status=1):
        """Runs a check and returns the CSV's rows as dictionaries."""
        return parse_csv(self.cli("check", "--csv", "-", *arguments, status=status).stdout)

    def check_all_but_compiler(self, *arguments):
        """A plain check that passes, without the tests of the compiler: PoCL fails some."""
        listing = self.listing()
        names = {item["name"].split(".")[0] for item in listing["benchmarks"]} | {
            item["name"] for item in listing["probes"] if item["name"].startswith("probe.")}
        return self.check(*(f"--bench={name}" for name in sorted(names - {"probe.large-private"})),
                          *arguments, status=0)

    def check_undiagnosed(self, *arguments):
        """As check(), interrupted at the first diagnosis to save its time."""
        process = self.start("check", "--csv", "-", *arguments)
        if any(line.startswith("Diagnosing") for line in process.stderr):
            process.terminate()
        return parse_csv(process.communicate(timeout=60)[0])

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def configure(self, settings):
        return self.write("config/clarena/settings.ini", settings)

    def choose_families(self, *families, more=""):
        """Has the window run only these."""
        others = [name for name in FAMILIES if name not in families]
        self.configure(f"[window]\nfamilies-off={';'.join(others)};\n{more}")

    def store_tuning(self):
        """Makes the fixture's tunings those of the one context. Returns what it stored."""
        context, = self.listing()["contexts"]
        stored = json.loads((self.source / "tests/fixtures/tuning-format-1.json").read_text())
        for tuning in stored["tunings"]:
            tuning.update({key: context[key] for key in ("device", "hardware_name")})
        self.write("config/clarena/tuning.json", json.dumps(stored))
        return stored

    def run_file(self):
        """The one run that is stored in the sandbox."""
        path, = self.folder.glob("data/clarena/runs/*.jsonl")
        return path

    def processes(self, prefix="clarena"):
        """The ids of the live processes that were started in this sandbox, and whose names start
        so."""
        mark = f"CLARENA_TEST_SANDBOX={self.folder}".encode()
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            try:
                if ((process / "exe").resolve().name.startswith(prefix)
                        and mark in (process / "environ").read_bytes().split(b"\0")):
                    found.append(int(process.name))
            except OSError:
                continue
        return found

    def workers(self):
        return self.processes("clarena-worker")

    def assert_no_workers(self):
        wait_for(lambda: not self.workers(), "the workers to end", seconds=10)
