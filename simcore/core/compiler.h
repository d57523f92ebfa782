// Hints that only some compilers understand.
#pragma once

/// Inlines every call within a function. The wheel solver's many small functions are fast only when that is done.
#ifdef __GNUC__
#define GROUSER_FLATTEN __attribute__((flatten))
#else
#define GROUSER_FLATTEN
#endif
