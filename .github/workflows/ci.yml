name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    # Debian, because Ubuntu packages Chromium only as a snap.
    container:
      image: rust:1-bookworm
      options: --init # Or killed programs would linger as zombies.
    steps:
      - run: apt-get update && apt-get install -y python3-venv python3-dev
      - run: rustup component add clippy rustfmt
      - uses: actions/checkout@v6
      - run: bash .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, windows-latest]
        python: ["3.10", "3.15"]
        include:
          - { os: ubuntu-24.04, python: 3.14t }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Let the tests of isolation use both of Linux's means, and skip neither
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install -y bubblewrap
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          echo "REQUIRED_ISOLATION=bubblewrap Landlock" >> "$GITHUB_ENV"
      - run: python tests/run.py --lean

  lowest-versions:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: python tests/run.py --lean --lowest

  pyodide:
    strategy:
      fail-fast: false
      matrix:
        # A wheel for Pyodide fits one platform version, which fixes the compiler too.
        include:
          - { pyodide: 0.29.5, platform: "2025_0", emscripten: 4.0.9, python: "3.13" }
          - { pyodide: 314.0.8, platform: "2026_0", emscripten: 5.0.3, python: "3.14" }
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: emscripten-core/setup-emsdk@v16
        with:
          version: ${{ matrix.emscripten }}
      - run: python docs/site/for_pypi.py ${{ github.server_url }}/${{ github.repository }} ${{ github.sha }}
        if: github.ref_type == 'tag' # These wheels are then released.
      - uses: PyO3/maturin-action@v1
        with:
          target: wasm32-unknown-emscripten
          rust-toolchain: 1.93.1
          args: --release --locked --out dist
        env:
          MATURIN_PYEMSCRIPTEN_PLATFORM_VERSION: ${{ matrix.platform }}
      - run: python tests/pyodide/run.py --pyodide ${{ matrix.pyodide }} dist/*.whl
      - uses: actions/upload-artifact@v6
        with:
          name: dist-pyodide-${{ matrix.platform }}
          path: dist
