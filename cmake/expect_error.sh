#!/usr/bin/env bash
# expect_error.sh FILE COMPILER [FLAG...]: FILE must give one error, with the text on its first line, `// expect: TEXT`.
set -euo pipefail

expected=$(sed -n '1s|^// expect: ||p' "$1")
if [[ -z $expected ]]; then
  echo "The first line of $1 must be '// expect: TEXT'."
  exit 1
fi
if output=$(LC_ALL=C "${@:2}" -fsyntax-only "$1" 2>&1); then
  echo "$1 compiled."
  exit 1
fi
if [[ $(grep -c ': error: ' <<<"$output") != 1 ]]; then
  printf '%s\nThe compiler should give just one error.\n' "$output"
  exit 1
fi
if [[ $output != *"$expected"* ]]; then
  printf '%s\nThe compiler did not say: %s\n' "$output" "$expected"
  exit 1
fi
