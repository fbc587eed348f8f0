#!/usr/bin/env bash
# Sourced by the tests that work outside the checkout. It gives them $root, an empty $work folder as
# the current one, and `expect`.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export root
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# expect PATTERN COMMAND...: the command succeeds, and its stdout matches the glob.
expect() {
  local output
  output=$("${@:2}") || fail "${*:2} exited with $?"
  # shellcheck disable=SC2053 # The pattern is meant as a glob.
  [[ $output == $1 ]] || fail "${*:2} printed '$output', not '$1'"
}

# expect_exit CODE COMMAND...
expect_exit() {
  local code=0
  "${@:2}" || code=$?
  ((code == $1)) || fail "${*:2} exited with $code, not $1"
}

# await WHAT COMMAND...: waits for the command to succeed. The limit only turns a hang into a failure.
await() {
  local deadline=$((SECONDS + 400))
  until "${@:2}"; do
    ((SECONDS < deadline)) || fail "waited in vain for $1"
    sleep 0.2
  done
}
