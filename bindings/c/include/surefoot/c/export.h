/// \file
/// Marks what the library exports. On Windows, define `SFT_DLL` to use the DLL.
#pragma once

#if defined(_WIN32) && defined(SFT_EXPORTING)
#define SFT_API __declspec(dllexport)
#elif defined(_WIN32) && defined(SFT_DLL)
#define SFT_API __declspec(dllimport)
#else
#define SFT_API
#endif
