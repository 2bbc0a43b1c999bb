#include "backend.hpp"

#if defined(__arm__) && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace halfspace::raster {

const detail::Kernel* detail::find_kernel(Backend backend) {
#ifdef HALFSPACE_HAS_AVX2
    if (backend == Backend::avx2 && __builtin_cpu_supports("avx2")) {
        return &avx2_kernel;
    }
#endif
#ifdef HALFSPACE_HAS_SIMD128
    if (backend == Backend::simd128) {
#if defined(__arm__) && defined(__linux__)
        constexpr unsigned long hwcap_neon = 1UL << 12;
        if ((getauxval(AT_HWCAP) & hwcap_neon) == 0) {
            return nullptr;
        }
#endif
        return &simd128_kernel;
    }
#endif
    return backend == Backend::scalar ? &scalar_kernel : nullptr;
}

bool available(Backend backend) {
    return detail::find_kernel(backend) != nullptr;
}

Backend best_backend() {
    Backend best = Backend::scalar;
    for (const Backend backend : all_backends) {
        if (available(backend)) {
            best = backend;
        }
    }
    return best;
}

const char* name(Backend backend) {
    switch (backend) {
    case Backend::scalar:
        return "scalar";
    case Backend::simd128:
        return "128";
    case Backend::avx2:
        return "avx2";
    }
    return "unknown";
}

} // namespace halfspace::raster
