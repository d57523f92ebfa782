// Hints that only some compilers understand.
#pragma once

/// Inlines every call within a function. The wheel solver's many small functions are fast only when that is done.
#ifdef __GNUC__
#define GROUSER_FLATTEN __attribute__((flatten))
#else
#define GROUSER_FLATTEN
#endif

/// Flattens a function, and compiles it both with and without AVX2. The loader picks the one that the processor can
/// run. Both give the same bits, since neither fuses or reorders arithmetic. The choice needs ELF's indirect functions,
/// which run before a sanitizer is ready.
#if defined(__linux__) && defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__) && \
    !defined(__SANITIZE_THREAD__)
#define GROUSER_HOT __attribute__((flatten, target_clones("avx2", "default")))
// Without inlining, the two kinds of code would call each other, and they pass 32-byte vectors in different ways.
#if defined(__OPTIMIZE__) && !defined(__NO_INLINE__)
#define GROUSER_WIDE_PACKS
#endif
#else
#define GROUSER_HOT GROUSER_FLATTEN
#endif
