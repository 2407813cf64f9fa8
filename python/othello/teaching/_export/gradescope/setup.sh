#!/usr/bin/env bash
# Installs the compilers that are missing, and the grader.
set -euo pipefail
cd "${AUTOGRADER:-/autograder}/source"

missing=()
python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3 python3-venv)
command -v g++ >/dev/null || missing+=(g++)
command -v javac >/dev/null || missing+=(default-jdk-headless)
command -v rustc >/dev/null || missing+=(rustc)
if ((${#missing[@]})); then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
fi

python3 -m venv venv
packages="$(venv/bin/python -c 'import site; print(site.getsitepackages()[0])')"
if [[ -d package ]]; then
    venv/bin/pip install --quiet chardet cloudpickle filelock jinja2 psutil pydantic pyyaml tomli tomli-w tqdm
    cp -r package/othello "$packages"
    venv/bin/python -m compileall -q "$packages/othello"
else
    venv/bin/pip install --quiet ./*.whl
fi

# Students' programs may use Python, but may not read the seed, the model solution or the judge.
chmod -R go-rwx .
chmod go+x .
chmod -R go+rX venv
chmod -R go-rwx "$packages/othello"/*
chmod -R go+rX "$packages/othello/_guest"
venv/bin/python -m othello --version
