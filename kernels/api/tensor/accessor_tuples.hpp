#pragma once

#include <array>
#include <tuple>

#include "tensor_accessor.hpp"

/// The arguments of `NUM_TENSORS` tensors that follow one another.
template <uint32_t NUM_TENSORS, uint32_t CTA_OFFSET>
constexpr auto make_tensor_accessor_args_tuple() {
    if constexpr (NUM_TENSORS == 0) {
        return std::tuple<>();
    } else {
        using First = TensorAccessorArgs<CTA_OFFSET>;
        return std::tuple_cat(
            std::tuple<First>(),
            make_tensor_accessor_args_tuple<NUM_TENSORS - 1, First::next_compile_time_args_offset()>());
    }
}

/// The addresses are consecutive runtime arguments.
template <class... Args>
auto make_tensor_accessor_tuple(const std::tuple<Args...>&, uint32_t address_rt_arg_index_start) {
    uint32_t address = address_rt_arg_index_start;
    return std::tuple<TensorAccessor<tensor_accessor::SpecFor<Args>>...>{
        TensorAccessor(Args{}, get_arg_val<uint32_t>(address++))...};
}

/// Before the arguments held the page sizes, those were consecutive compile-time arguments.
template <class... Args>
auto make_tensor_accessor_tuple(const std::tuple<Args...>&, uint32_t address_rt_arg_index_start,
                                uint32_t page_size_ct_arg_index_start) {
    uint32_t address = address_rt_arg_index_start;
    uint32_t page_size = page_size_ct_arg_index_start;
    return std::tuple<TensorAccessor<tensor_accessor::SpecFor<Args>>...>{
        TensorAccessor(Args{}, get_arg_val<uint32_t>(address++), kernel_compile_time_args[page_size++])...};
}

/// Refers to an accessor of any type, which must outlive it.
class AbstractTensorAccessorWrapper {
public:
    AbstractTensorAccessorWrapper() = default;

    template <class DSpec>
    AbstractTensorAccessorWrapper(const TensorAccessor<DSpec>& accessor)
        : accessor_(&accessor),
          get_noc_addr_([](const void* erased, uint32_t page_id, uint32_t offset, uint8_t noc) {
              return static_cast<const TensorAccessor<DSpec>*>(erased)->get_noc_addr(page_id, offset, noc);
          }) {}

    uint64_t get_noc_addr(uint32_t page_id, uint32_t offset = 0, uint8_t noc = noc_index) const {
        return get_noc_addr_(accessor_, page_id, offset, noc);
    }

private:
    const void* accessor_ = nullptr;
    uint64_t (*get_noc_addr_)(const void*, uint32_t, uint32_t, uint8_t) = nullptr;
};

template <class... Accessors>
auto make_abstract_tensor_accessor_wrappers(const std::tuple<Accessors...>& accessors) {
    using Wrappers = std::array<AbstractTensorAccessorWrapper, sizeof...(Accessors)>;
    return std::apply([](const auto&... accessor) { return Wrappers{accessor...}; }, accessors);
}
