# A tag such as v0.3.0 publishes. A run by hand builds and tests the same files, and stops there.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # This also builds and tests the wheels for Pyodide.
  ci:
    uses: ./.github/workflows/ci.yml

  linux:
    strategy:
      fail-fast: false
      matrix:
        machine:
          - { runner: ubuntu-24.04, arch: x86_64 }
          - { runner: ubuntu-24.04-arm, arch: aarch64 }
        libc:
          - { tag: manylinux2014, policy: "2014", target: gnu }
          - { tag: musllinux_1_2, policy: musllinux_1_2, target: musl }
        python:
          - { version: "3.10", abi: cp310-cp310 } # Its wheel is abi3, for every later version too.
          - { version: 3.14t, abi: cp314-cp314t }
    runs-on: ${{ matrix.machine.runner }}
    steps:
      - uses: actions/checkout@v6
      - run: python docs/site/for_pypi.py ${{ github.server_url }}/${{ github.repository }} ${{ github.sha }}
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.machine.arch }}-unknown-linux-${{ matrix.libc.target }}
          manylinux: ${{ matrix.libc.policy }}
          args: --release --locked --out dist --interpreter python${{ matrix.python.version }}
      - name: Try the wheel on the oldest system that its tag promises
        run: >-
          docker run --rm --volume "$PWD:/project" --workdir /project
          quay.io/pypa/${{ matrix.libc.tag }}_${{ matrix.machine.arch }}
          /opt/python/${{ matrix.python.abi }}/bin/python tests/check_install.py dist/*.whl
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.libc.tag }}-${{ matrix.machine.arch }}-${{ matrix.python.version }}
          path: dist

  desktop:
    strategy:
      fail-fast: false
      matrix:
        machine:
          - { runner: macos-latest, target: universal2-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
          - { runner: windows-11-arm, target: aarch64-pc-windows-msvc }
        python: ["3.13", 3.14t]
    runs-on: ${{ matrix.machine.runner }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python docs/site/for_pypi.py ${{ github.server_url }}/${{ github.repository }} ${{ github.sha }}
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.machine.target }}
          args: --release --locked --out dist --interpreter python
      - run: python tests/check_install.py dist/*.whl
        shell: bash
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.machine.target }}-${{ matrix.python }}
          path: dist

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: python docs/site/for_pypi.py ${{ github.server_url }}/${{ github.repository }} ${{ github.sha }}
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - name: Check that the tag is the version in Cargo.toml
        if: github.ref_type == 'tag'
        run: ls "dist/othello_engine-${GITHUB_REF_NAME#v}.tar.gz"
      - run: python3 tests/check_install.py dist/*.tar.gz
      - uses: actions/upload-artifact@v6
        with:
          name: dist-source
          path: dist

  pypi:
    if: github.event_name == 'push'
    needs: [ci, linux, desktop, sdist]
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write # Trusted publishing: no token is stored.
    steps:
      - uses: actions/download-artifact@v7
        with: { pattern: dist-*, merge-multiple: true, path: dist }
      - uses: pypa/gh-action-pypi-publish@release/v1

  github:
    if: github.event_name == 'push'
    needs: [ci, linux, desktop, sdist]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with: { pattern: dist-*, merge-multiple: true, path: dist }
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
