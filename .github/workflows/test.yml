name: test

on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

jobs:
  test:
    name: ${{ github.event_name == 'schedule' && 'newest' || 'pinned' }} Claude Code
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Pin the newest Claude Code
        if: github.event_name == 'schedule'
        run: npm install --prefix scripts --package-lock-only --save-dev --save-exact @anthropic-ai/claude-code@latest
      - run: .ci/run
