#pragma once

#include "tile_slice.hpp"

namespace stripesim {

template <class Stored, class Shown = Stored>
void print_pages(uint32_t address, uint32_t elements, uint32_t pages, uint32_t first_page) {
    for (uint32_t page = first_page; page < first_page + pages; ++page) {
        const auto* values = reinterpret_cast<const volatile Stored*>(address) + page * elements;
        DPRINT << page << ':';
        for (uint32_t i = 0; i < elements; ++i) DPRINT << ' ' << Shown(values[i]);
        DPRINT << ENDL();
    }
}

}  // namespace stripesim

namespace tt::data_movement::common {

inline void print_bf16_pages(uint32_t l1_addr, uint32_t elts_per_page, uint32_t npages, uint32_t start = 0) {
    stripesim::print_pages<uint16_t, bf16_t>(l1_addr, elts_per_page, npages, start);
}

inline void print_f32_pages(uint32_t l1_addr, uint32_t elts_per_page, uint32_t npages, uint32_t start = 0) {
    stripesim::print_pages<float>(l1_addr, elts_per_page, npages, start);
}

inline void print_u8_pages(uint32_t l1_addr, uint32_t elts_per_page, uint32_t npages, uint32_t start = 0) {
    stripesim::print_pages<uint8_t>(l1_addr, elts_per_page, npages, start);
}

inline void print_u16_pages(uint32_t l1_addr, uint32_t elts_per_page, uint32_t npages, uint32_t start = 0) {
    stripesim::print_pages<uint16_t>(l1_addr, elts_per_page, npages, start);
}

inline void print_u32_pages(uint32_t l1_addr, uint32_t elts_per_page, uint32_t npages, uint32_t start = 0) {
    stripesim::print_pages<uint32_t>(l1_addr, elts_per_page, npages, start);
}

}  // namespace tt::data_movement::common
