name: Rules

on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0

      - uses: actions/checkout@v5
        with:
          repository: ${{ vars.TABLEC_REPOSITORY }}
          path: .tablec
      - uses: actions/setup-go@v6
        with:
          go-version-file: .tablec/go.mod
          cache-dependency-path: .tablec/go.sum
      - run: go install -C .tablec ./cmd/tablec

      - name: Check the rules
        run: tablec check rules --strict --format github

      - name: Check that the sheets are current
        run: tablec build rules -o sheets --check

      - name: Say what changed
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          git worktree add --detach "$RUNNER_TEMP/base" "$BASE"
          if [ -e "$RUNNER_TEMP/base/rules" ]; then
            tablec diff "$RUNNER_TEMP/base/rules" rules --format markdown >> "$GITHUB_STEP_SUMMARY"
          fi
