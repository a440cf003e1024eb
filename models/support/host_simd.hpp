#pragma once

#include <cstdint>

// Under the sanitizers, three copies of each unit would take minutes to compile.
#if defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__)
#define STRIPESIM_CHOOSES_SIMD
#endif

namespace stripesim {

/// The host's instruction sets that the arithmetic is compiled for. All give the same bits.
enum class Simd : std::uint8_t { baseline, avx2, avx512 };

inline Simd widest_simd() noexcept {
#ifdef STRIPESIM_CHOOSES_SIMD
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("fma"))
        return Simd::baseline;
    // Every processor with these has AVX-512's F and DQ too.
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") ? Simd::avx512
                                                                                    : Simd::avx2;
#else
    return Simd::baseline;
#endif
}

/// It may be narrowed at any time.
inline Simd simd_in_use = widest_simd();

#ifdef STRIPESIM_CHOOSES_SIMD
template <class Work>
[[gnu::flatten, gnu::noinline]] auto with_baseline(const Work& work) {
    return work();
}

template <class Work>
[[gnu::flatten, gnu::noinline, gnu::target("avx2,bmi,bmi2,fma")]] auto with_avx2(const Work& work) {
    return work();
}

template <class Work>
[[gnu::flatten, gnu::noinline, gnu::target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2,fma")]] auto
with_avx512(const Work& work) {
    return work();
}
#endif

/// Does `work` with the instruction set in use, and so all that it calls directly in its own unit of
/// compilation. Loops vectorise if they have a fixed length and no branch.
template <class Work>
auto vectorised(const Work& work) {
#ifdef STRIPESIM_CHOOSES_SIMD
    if (simd_in_use == Simd::avx512) return with_avx512(work);
    return simd_in_use == Simd::avx2 ? with_avx2(work) : with_baseline(work);
#else
    return work();
#endif
}

}  // namespace stripesim
