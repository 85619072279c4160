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
          persist-credentials: false

      # With no repository named, the checkout below would take this one, and run the pull request's own code.
      - name: Stop unless tablec's repository is named
        if: vars.TABLEC_REPOSITORY == ''
        run: |
          echo "::error::Set the variable TABLEC_REPOSITORY to your copy of tablec, such as my-group/tablec."
          exit 1
      - uses: actions/checkout@v5
        with:
          repository: ${{ vars.TABLEC_REPOSITORY }}
          token: ${{ secrets.TABLEC_TOKEN || github.token }} # a private copy needs the secret
          persist-credentials: false
          path: .tablec
      - uses: actions/setup-go@v6
        with:
          go-version-file: .tablec/go.mod
          cache-dependency-path: .tablec/go.sum
      - run: go install -C .tablec ./cmd/tablec

      - name: Check the rules
        run: tablec check rules --root rules --strict --prove --format github

      - name: Check that the sheets are current
        run: tablec build rules --root rules -o sheets --check

      - name: Say what changed
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          mkdir -p "$RUNNER_TEMP/compare/old"
          if git cat-file -e "$BASE:rules" 2>/dev/null; then
            git archive "$BASE" rules | tar -x -C "$RUNNER_TEMP/compare/old"
            cp -a rules "$RUNNER_TEMP/compare/rules"
            cd "$RUNNER_TEMP/compare"
            tablec diff old/rules rules --root . --format markdown >> "$GITHUB_STEP_SUMMARY"
          fi
