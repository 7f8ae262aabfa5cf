// A boot loader in C, up to the point where it would jump to the image.
#include "board.h"
#include "verify_image.h"

extern const uint8_t slot_start[], slot_end[];  // from memory.ld

static const char* const messages[] = {
    [image_valid] = "accepted: the signature is valid\n",
    [image_missing] = "refused: the slot does not start with an MCUboot header\n",
    [image_too_large] = "refused: the header's sizes do not fit the slot\n",
    [image_encrypted] = "refused: the image is encrypted\n",
    [image_bad_trailer] = "refused: the TLVs after the image are missing or damaged\n",
    [image_unsigned] = "refused: the image has no RSA-2048 signature\n",
    [image_bad_signature] = "refused: the signature is not valid for this image and key\n",
};

int main(void) {
  const enum ImageVerdict verdict = verify_image(slot_start, (uintptr_t)slot_end - (uintptr_t)slot_start);
  board_print(messages[verdict]);
  return verdict == image_valid ? 0 : 2;
}
