name: build
on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-26]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test

  windows:
    runs-on: windows-2025
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - run: git config --global core.autocrlf false
        shell: pwsh
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
      - run: scripts/test

  release-files:
    strategy:
      fail-fast: false
      matrix:
        target: [static, arm64, windows, macos]
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates curl bzip2
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        if: matrix.target == 'macos'
      - run: scripts/cross ${{ matrix.target }} --check
      - uses: actions/upload-artifact@v4
        with:
          name: nqueens-${{ matrix.target }}
          path: |
            build/*/nqueens-*.tar.gz
            build/*/nqueens-*.zip
