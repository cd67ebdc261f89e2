name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  desktop:
    name: Desktop VS Code on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      # Tests compare files byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          cache: npm
      # Runs the exported Python.
      - uses: actions/setup-python@v7
        with:
          python-version: "3.x"
      - run: npm ci --no-audit --no-fund

      - name: Name Chrome, and a temporary folder on the faster disk
        if: runner.os == 'Windows'
        run: |
          {
            printf '%s\n' 'SPLITLENS_CHROMIUM=C:\Program Files\Google\Chrome\Application\chrome.exe'
            printf '%s\n' "TEMP=$RUNNER_TEMP" "TMP=$RUNNER_TEMP"
          } >> "$GITHUB_ENV"

      # Named outright, since the tests prefer code-server wherever they find conda.
      - name: Download VS Code
        run: |
          node -e 'require("@vscode/test-electron").downloadAndUnzipVSCode().then((path) =>
            fs.appendFileSync(process.env.GITHUB_ENV, "SPLITLENS_VSCODE=" + path + "\n"))'

      - run: npm run test:unit
      - name: Test in VS Code, and install the packages
        if: ${{ !cancelled() }}
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} npm run test:editor -- test/editor/api.test.ts test/package

  everything:
    name: Lint, peers, databases and code-server
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          cache: npm
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: test-results
          path: test-results
