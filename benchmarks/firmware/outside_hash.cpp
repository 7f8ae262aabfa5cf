#include "outside_hash.hpp"

OutsideHash::OutsideHash() = default;
void OutsideHash::update(std::span<const std::uint8_t> bytes) { hash_.update(bytes); }
OutsideHash::Digest OutsideHash::finish() { return hash_.finish(); }
