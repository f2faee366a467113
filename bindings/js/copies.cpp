// Copies of a fixed size, which edit_ir.js puts in place of `memcpy`.
#include <wasm_simd128.h>

#include <cstring>

namespace {

template <int Size>
[[gnu::always_inline]] inline void copy(char* to, const char* from) {
  if constexpr (Size >= 16) {
    wasm_v128_store(to, wasm_v128_load(from));
    copy<Size - 16>(to + 16, from + 16);
  } else {
    std::memmove(to, from, Size);
  }
}

}  // namespace

extern "C" {
void copy_16(char* to, const char* from) { copy<16>(to, from); }
void copy_24(char* to, const char* from) { copy<24>(to, from); }
void copy_32(char* to, const char* from) { copy<32>(to, from); }
void copy_40(char* to, const char* from) { copy<40>(to, from); }
void copy_48(char* to, const char* from) { copy<48>(to, from); }
void copy_56(char* to, const char* from) { copy<56>(to, from); }
void copy_64(char* to, const char* from) { copy<64>(to, from); }
}
