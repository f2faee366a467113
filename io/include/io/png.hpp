// Writes PNG. This is inline so that only the targets that include it have to link stb.
#pragma once

#include <string>

#include <stb_image_write.h>

namespace surefoot::io {

// `pixels` holds rows from the top, with one byte for each of 3 (RGB) or 4 (RGBA) channels. The
// result is empty if memory runs out.
inline std::string encode_png(int width, int height, int channels, const void* pixels) {
  std::string png;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
  };
  stbi_write_png_to_func(append, &png, width, height, channels, pixels, 0);
  return png;
}

}  // namespace surefoot::io
