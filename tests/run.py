"""The one test command: builds the wheel, installs it in .venv, and runs every test.

    python tests/run.py [--lean] [--lowest] [--setup-only] [--quick] [PYTEST ARGUMENTS]

pytest runs on every core, unless it is given `-n 0`. `--quick` leaves out the tests marked `slow`.
With that or with pytest arguments, the Rust tests are skipped. `--setup-only` stops before any
test. `--lean` installs only the libraries that every platform has, and skips the tests that need
others. `--lowest` installs the lowest version that the package accepts of each of its libraries.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
WHEELS = ROOT / "target" / "tested-wheel"
# A worker that has finished takes tests from the others, since a few tests take most of the time.
ON_EVERY_CORE = ["--numprocesses=logical", "--dist=worksteal"]
PYTEST_OPTIONS = {"--lean": ["-p", "lean"], "--quick": ["-m", "not slow"]}


def run(*command):
    print("+", *command, flush=True)
    code = subprocess.call(command, cwd=ROOT)
    if code:
        sys.exit(code)


def pip_install(*arguments):
    run(PYTHON, "-m", "pip", "install", "--quiet", *arguments)


def set_up(group):
    """Install a dependency group, and a fresh wheel of the project, in .venv."""
    if shutil.which("cargo") is None:
        sys.exit("cargo is not on the PATH: install Rust, from https://rustup.rs")
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    os.environ["PATH"] = f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"
    pip_install("pip>=25.1")  # The first that reads dependency groups.
    pip_install("--group", "build", "--group", group)
    shutil.rmtree(WHEELS, ignore_errors=True)
    run(PYTHON, "-m", "maturin", "build", "--release", "--locked", "--out", WHEELS)
    (wheel,) = WHEELS.glob("*.whl")
    pip_install("--force-reinstall", "--no-deps", wheel)
    pip_install(wheel)


def install_lowest_versions():
    pip_install("uv")
    lowest = WHEELS / "lowest.txt"
    options = ["--quiet", "--all-extras", "--no-deps", "--resolution=lowest-direct", "-o", lowest]
    run(PYTHON, "-m", "uv", "pip", "compile", "--python", PYTHON, *options, "pyproject.toml")
    pip_install("-r", lowest)


def main(arguments):
    set_up("test-lean" if "--lean" in arguments else "test")
    if "--lowest" in arguments:
        arguments.remove("--lowest")
        install_lowest_versions()
    if "--setup-only" in arguments:
        return
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        os.environ["PYTHON_GIL"] = "0"  # Or any other library could turn it back on.
    if arguments in ([], ["--lean"]):
        run("cargo", "test", "--locked")
    options = [option for word in arguments for option in PYTEST_OPTIONS.get(word, [word])]
    run(PYTHON, "-m", "pytest", *ON_EVERY_CORE, *options)


if __name__ == "__main__":
    main(sys.argv[1:])
