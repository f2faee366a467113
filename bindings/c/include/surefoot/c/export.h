/// \file
/// Marks what the library exports, with C linkage. On Windows, define `SFT_DLL` to use the DLL.
#pragma once

#ifdef __cplusplus
#define SFT_LINKAGE extern "C"
#else
#define SFT_LINKAGE
#endif

#if defined(_WIN32) && defined(SFT_EXPORTING)
#define SFT_API SFT_LINKAGE __declspec(dllexport)
#elif defined(_WIN32) && defined(SFT_DLL)
#define SFT_API SFT_LINKAGE __declspec(dllimport)
#else
#define SFT_API SFT_LINKAGE
#endif
