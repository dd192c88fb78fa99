name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    # .ci/run installs Debian's packages, and some tests make a network namespace.
    container:
      image: node:20-bookworm
      options: --init --cap-add SYS_ADMIN --cap-add NET_ADMIN --security-opt apparmor=unconfined
    steps:
      - uses: actions/checkout@v4
      - run: git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  macos:
    runs-on: macos-latest
    timeout-minutes: 120
    env:
      CHROMIUM: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
      FIREFOX: /Applications/Firefox.app/Contents/MacOS/firefox
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: brew install asciinema ffmpeg fish gifsicle ripgrep tmux zstd
      # The runner comes with the current Firefox, and the tests drive its extended support release.
      - run: brew uninstall --cask --force firefox && brew install --cask --force firefox@esr
      - run: npm test
      - run: node scripts/check-imports.mjs recordings/opencode
      - run: npm run demo
      - run: npm run test:install

  install:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24, 26]
        manager: [npm@10, npm@11, npm@12, pnpm@10, pnpm@11, pnpm@12]
        # These package managers need a later Node.js.
        exclude:
          - { node: 20, manager: npm@12 }
          - { node: 20, manager: pnpm@11 }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          check-latest: true
      - run: npm run setup
      - run: npm run test:install -- --with ${{ matrix.manager }}

  windows:
    runs-on: windows-latest
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm pack
      - run: npm install -g --ignore-scripts ./tuicast-*.tgz
      - run: tuicast --version
      - name: Run the commands that need no agent
        working-directory: ${{ runner.temp }}
        run: >-
          node "$GITHUB_WORKSPACE/scripts/check-offline.mjs" "$GITHUB_WORKSPACE/recordings/sum-medium.tuicast"
          node "$(npm root -g)/tuicast/dist/tuicast.js"
