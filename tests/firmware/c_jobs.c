// The three jobs of the C API, with the same reports as jobs.cpp gives.
#include <mpkara/mpkara.h>

#include "inputs.h"
#include "probe.h"

static uint32_t before, total, longest;

static int stop_clock(int status) {
  const uint32_t ticks = clock_ticks() - before;
  total += ticks;
  if (ticks > longest) longest = ticks;
  return status;
}

#define TIMED(call) (before = clock_ticks(), stop_clock(call))

static void conclude(const char* name, int status) {
  report_number("status", (uint32_t)status);
  report_number(name, total);
  report_number(name, longest);
  total = longest = 0;
}

// Gives the same salt each time.
static int same_salt(void* context, uint8_t* bytes, size_t size) {
  (void)context;
  seed_bytes(SEED);
  seeded_bytes(bytes, size);
  return 0;
}

static mpkara_private_key key;
static mpkara_public_key public_key;
static uint8_t output[MPKARA_MAX_BLOCK_SIZE];

static void sign(void) {
  static mpkara_sign_job job;
  size_t size = sizeof output;
  conclude("sign", TIMED(mpkara_sign_digest(&key, &mpkara_pss_sha256, digest, 32, output, &size, same_salt, NULL)));
  TIMED(mpkara_sign_job_start(&job, &key, &mpkara_pss_sha256, digest, 32, same_salt, NULL));
  while (TIMED(mpkara_sign_job_step(&job)) == MPKARA_ERROR_IN_PROGRESS) continue;
  mpkara_wipe(output, sizeof output);
  conclude("sign", TIMED(mpkara_sign_job_finish(&job, output, &size)));
  report_bytes("output", output, size);
}

static void decrypt(void) {
  static mpkara_decrypt_job job;
  size_t size = sizeof output;
  conclude("decrypt", TIMED(mpkara_decrypt(&key, &mpkara_oaep_sha256, oaep, sizeof oaep, output, &size)));
  TIMED(mpkara_decrypt_job_start(&job, &key, &mpkara_oaep_sha256, oaep, sizeof oaep));
  while (TIMED(mpkara_decrypt_job_step(&job)) == MPKARA_ERROR_IN_PROGRESS) continue;
  mpkara_wipe(output, size = sizeof output);
  conclude("decrypt", TIMED(mpkara_decrypt_job_finish(&job, output, &size)));
  report_bytes("output", output, size);
}

static void verify(void) {
  static mpkara_verify_job job;
  conclude("verify", TIMED(mpkara_verify_digest(&public_key, &mpkara_pss_sha256, digest, 32, pss, sizeof pss)));
  TIMED(mpkara_verify_job_start(&job, &public_key, &mpkara_pss_sha256, digest, 32, pss, sizeof pss));
  while (TIMED(mpkara_verify_job_step(&job)) == MPKARA_ERROR_IN_PROGRESS) continue;
  conclude("verify", TIMED(mpkara_verify_job_finish(&job)));
}

int main(void) {
  start_clock();
  report_number("status", (uint32_t)mpkara_private_key_from_prepared(&key, prepared, sizeof prepared));
  report_number("status", (uint32_t)mpkara_public_key_from_der(&public_key, public_der, sizeof public_der));
  sign();
  decrypt();
  verify();
}
