// The module has no standard error. The linker puts these in place of the C library's formatting.
#include <cstdarg>
#include <cstdio>

extern "C" int __wrap_fiprintf(std::FILE*, const char*, ...) { return 0; }
extern "C" int __wrap_vfprintf(std::FILE*, const char*, std::va_list) { return 0; }
