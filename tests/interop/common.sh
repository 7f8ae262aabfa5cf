# shellcheck shell=bash
# Moves to a temporary folder with a fresh key.pem. A failure prints that key, since the next run makes another.
set -euo pipefail

folder=$(mktemp -d)
cd "$folder"
trap '(($? == 0)) || cat key.pem; rm -rf "$folder"' EXIT
openssl genrsa -out key.pem 2048

fail() {
  echo "FAILED: $*"
  exit 1
}

# refuses TEXT COMMAND...: the command must exit with status 1 and say TEXT.
refuses() {
  local output status=0
  output=$("${@:2}" 2>&1) || status=$?
  [[ $status == 1 && $output == *"$1"* ]] || fail "${*:2}: expected '$1', but got status $status and: $output"
}
