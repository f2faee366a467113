name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - name: Keep clang-tidy's clean results from run to run
        uses: actions/cache@v4
        with:
          path: ~/.cache/surefoot/clang-tidy
          key: clang-tidy-${{ github.sha }}
          restore-keys: clang-tidy-
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  # The core and the C API need only a compiler.
  core:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2022, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Build and install the libraries
        run: |
          cmake -B build -DSUREFOOT_LOADERS=OFF -DSUREFOOT_APPS=OFF -DSUREFOOT_TESTS=OFF
          cmake --build build --config Release --parallel
          cmake --install build --config Release --prefix installed
      - name: Check determinism against the recorded hashes
        run: |
          cmake -S tests/same_bits -B build-bits -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE="$PWD/bin"
          cmake --build build-bits --config Release --parallel
          bin/same_bits tests/same_bits/recorded.txt
