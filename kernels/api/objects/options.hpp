#pragma once

#include "../base/constants.hpp"

enum class NocOptions : uint32_t {
    DEFAULT = 0,
    TXN_ID = 1,
    POSTED = 2,
    CUSTOM_VC = 4,
    MCAST_INCL_SRC = 8,
    INLINE_L1 = 16,
    INLINE_REG = 32,
};

constexpr NocOptions operator|(NocOptions a, NocOptions b) {
    return NocOptions{static_cast<uint32_t>(a) | static_cast<uint32_t>(b)};
}

constexpr bool has_flag(NocOptions opts, NocOptions flag) {
    return (static_cast<uint32_t>(opts) & static_cast<uint32_t>(flag)) != 0;
}

struct NocOptVals {
    uint32_t vc = NOC_UNICAST_WRITE_VC;
    uint32_t trid = 0;
};

namespace experimental {
template <class T>
struct noc_traits_t;
}

/// Makes a type an operand of `Noc`. Kernels specialise either this or, as before May 2026, its base.
template <class T>
struct noc_traits_t : experimental::noc_traits_t<T> {};

namespace stripesim {

template <class T>
using SrcArgs = typename noc_traits_t<T>::src_args_type;
template <class T>
using DstArgs = typename noc_traits_t<T>::dst_args_type;
template <class T>
using McastArgs = typename noc_traits_t<T>::dst_args_mcast_type;

}  // namespace stripesim
