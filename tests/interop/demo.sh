#!/usr/bin/env bash
# demo.sh [EMULATOR] DEMO: OpenSSL accepts the demo's signature, through the command that the demo prints.
# shellcheck source=tests/interop/common.sh
source "$(dirname "$0")/common.sh"

signs() {
  local output
  output=$("$@")
  echo "$output"
  [[ $output == *simd2* && $output == *"operations a second"* ]] || fail "the back end or the speed is missing"
  [[ $(bash -c "$(tail -n 1 <<<"$output")") == "Verified OK" ]] || fail "OpenSSL refuses the signature"
}

seq 50000 >"it's a file"
signs "$@" key.pem "it's a file"
signs "$@"

openssl pkey -in key.pem -pubout -out public.pem
openssl genrsa -out small.pem 1024
refuses "public key" "$@" public.pem key.pem
refuses "size" "$@" small.pem key.pem
refuses "absent: No such file" "$@" key.pem absent
refuses "Is a directory" "$@" key.pem .
