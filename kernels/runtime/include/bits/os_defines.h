#pragma once

// The C++ library's headers are configured for Linux. Kernels have picolibc, which lacks these.
#undef _GLIBCXX_HAS_GTHREADS
#undef _GLIBCXX_USE_WCHAR_T
#undef _GLIBCXX_USE_C99_STDIO
