#pragma once

#include "../base/circular_buffers.hpp"
#include "manipulators.hpp"

/// Rows from `h0` up to `h1` in steps of `hs`, and columns likewise.
struct SliceRange {
    uint8_t h0, h1, hs, w0, w1, ws;

    static constexpr SliceRange hw0_32_16() { return {0, 32, 16, 0, 32, 16}; }
    static constexpr SliceRange hw0_32_8() { return {0, 32, 8, 0, 32, 8}; }
    static constexpr SliceRange hw0_32_4() { return {0, 32, 4, 0, 32, 4}; }
    static constexpr SliceRange h0_w0_32() { return {0, 1, 1, 0, 32, 1}; }
    static constexpr SliceRange h0_32_w0() { return {0, 32, 1, 0, 1, 1}; }
    static constexpr SliceRange hw041() { return {0, 4, 1, 0, 4, 1}; }
};

enum dprint_tslice_cb_t : uint8_t { TSLICE_INPUT_CB, TSLICE_OUTPUT_CB };
enum dprint_tslice_ptr_t : uint8_t { TSLICE_RD_PTR, TSLICE_WR_PTR };

/// Prints part of a 32x32 tile in a circular buffer.
class TileSlice {
public:
    TileSlice(uint8_t cb, int tile_idx, const SliceRange& range, dprint_tslice_cb_t = TSLICE_INPUT_CB,
              dprint_tslice_ptr_t pointer = TSLICE_RD_PTR, bool endl_rows = true, bool print_untilized = true)
        : address_((pointer == TSLICE_RD_PTR ? get_read_ptr(cb) : get_write_ptr(cb)) +
                   tile_idx * get_tile_size(cb)),
          format_(get_dataformat(cb)),
          range_(range),
          endl_rows_(endl_rows),
          untilize_(print_untilized) {}

    template <stripesim::Marker marker>
    void print_as() const {
        uint32_t items = 0;
        for (uint32_t h = range_.h0; h < range_.h1 && range_.hs != 0; h += range_.hs) {
            for (uint32_t w = range_.w0; w < range_.w1 && range_.ws != 0; w += range_.ws, items += 2) {
                print_element<marker>(untilize_ ? h / 16 * 512 + w / 16 * 256 + h % 16 * 16 + w % 16
                                                : h * 32 + w);
                stripesim::print<marker>(endl_rows_ && w + range_.ws >= range_.w1 ? '\n' : ' ');
            }
        }
        stripesim::print<marker>(stripesim::PrintItem{stripesim::Printed::join, items});
    }

private:
    template <class T>
    T element(uint32_t index) const {
        return reinterpret_cast<const volatile T*>(address_)[index];
    }

    template <stripesim::Marker marker>
    void print_element(uint32_t index) const {
        switch (format_) {
            case DataFormat::Float16_b: return stripesim::print<marker>(bf16_t(element<uint16_t>(index)));
            case DataFormat::Float32: return stripesim::print<marker>(element<float>(index));
            case DataFormat::Int32: return stripesim::print<marker>(element<int32_t>(index));
            case DataFormat::UInt32: return stripesim::print<marker>(element<uint32_t>(index));
            case DataFormat::UInt16: return stripesim::print<marker>(element<uint16_t>(index));
            case DataFormat::Int8: return stripesim::print<marker>(element<int8_t>(index));
            case DataFormat::UInt8: return stripesim::print<marker>(element<uint8_t>(index));
            default: return stripesim::print<marker>('?');
        }
    }

    uint32_t address_;
    DataFormat format_;
    SliceRange range_;
    bool endl_rows_;
    bool untilize_;
};

using TSLICE = TileSlice;
