name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      # The tests play bots in every language, and fail in CI when a tool is missing.
      - uses: actions/setup-python@v6
        with:
          python-version: '3.12'
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: '10'
      - uses: fwilhe2/setup-kotlin@v1
      - run: python -m pip install debugpy numpy
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y bubblewrap parallel python3-debugpy xvfb clang libc++-dev libc++abi-dev
      # The tests of a full disk mount one in a user namespace, which Ubuntu forbids by default.
      - if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - if: runner.os == 'macOS'
        run: brew install parallel

      - run: npm ci --no-audit --no-fund
      - if: runner.os == 'Linux'
        run: npm run lint && npm run typecheck
      # Desktop VS Code needs a display.
      - if: runner.os == 'Linux'
        run: xvfb-run -a npm test -- --all
      - if: runner.os != 'Linux'
        run: npm test -- --all

      - if: runner.os == 'Linux'
        run: npm run package && npm pack
      - if: runner.os == 'Linux'
        uses: actions/upload-artifact@v4
        with:
          name: packages
          path: |
            *.vsix
            *.tgz

  slow:
    # The endurance tests rest on what Linux tells of a process.
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - run: sudo ln -s "$JAVA_HOME_25_X64/bin/javac" /usr/local/bin/javac25
      - run: npm ci --no-audit --no-fund
      # The tests of a full disk mount one in a user namespace, which Ubuntu forbids by default.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install -y wine wine64 python3-numpy
      - run: npm run test:slow
