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
if [[ -d package ]]; then
    venv/bin/pip install --quiet cloudpickle filelock jinja2 psutil tomli tomli-w tqdm
    cp -r package/othello "$(venv/bin/python -c 'import site; print(site.getsitepackages()[0])')"
else
    venv/bin/pip install --quiet ./*.whl
fi
chmod -R a+rX .
venv/bin/python -m othello --version
