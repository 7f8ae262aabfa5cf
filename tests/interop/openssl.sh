#!/usr/bin/env bash
# openssl.sh [EMULATOR] TOOL TUNING: signatures agree with the OpenSSL command line in both directions.
# shellcheck source=tests/interop/common.sh
source "$(dirname "$0")/common.sh"

for form in pem der; do
  openssl rsa -in key.pem -traditional -outform $form -out private_pkcs1.$form 2>/dev/null
  openssl pkcs8 -in key.pem -topk8 -nocrypt -outform $form -out private_pkcs8.$form
  openssl rsa -in key.pem -RSAPublicKey_out -outform $form -out public_pkcs1.$form 2>/dev/null
  openssl pkey -in key.pem -pubout -outform $form -out public_spki.$form
done
grep -q 'BEGIN RSA PRIVATE KEY' private_pkcs1.pem || fail "OpenSSL did not write PKCS #1"
if cmp -s private_pkcs1.der private_pkcs8.der; then fail "OpenSSL wrote one DER form twice"; fi

: >empty
seq 20000 >long

for message in empty long; do
  openssl dgst -sha256 -sign key.pem -out theirs.sig $message
  for key in key.pem private_pkcs{1,8}.{pem,der}; do
    rm -f ours.sig
    "$@" sign "$key" $message ours.sig || fail "signing $message with $key"
    openssl dgst -sha256 -verify public_spki.pem -signature ours.sig $message || fail "OpenSSL refuses $key's signature"
    cmp ours.sig theirs.sig || fail "the signatures with $key differ"
  done
  for key in public_{pkcs1,spki}.{pem,der}; do
    "$@" verify "$key" $message theirs.sig || fail "verifying OpenSSL's signature of $message with $key"
  done
done

refuses "not valid" "$@" verify public_spki.pem empty theirs.sig
openssl dgst -sha512-256 -sign key.pem -out other_hash.sig long
refuses "not valid" "$@" verify public_spki.pem long other_hash.sig
