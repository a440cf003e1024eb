// Under slow dispatch, tt-metal 0.60 moves a buffer's pages in whole words, and so does its driver for a
// simulator. Both drop the bytes that are left over. A card's fast dispatch moves them, and a row of bfloat16
// can end in half a word.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "sim/device/adapter/read_ahead.hpp"
#include "sim/device/adapter/replaced.hpp"

#define STRIPESIM_READ_FROM_DEVICE "_ZN19tt_SimulationDevice16read_from_deviceEN2tt3umd9CoreCoordEPvmj"
#define STRIPESIM_PAGE_SIZE "_ZNK2tt8tt_metal6Buffer9page_sizeEv"
#define STRIPESIM_WRITE_BUFFER \
    "_ZN2tt8tt_metal6detail13WriteToBufferERNS0_6BufferEN4ttsl4SpanIKhLm18446744073709551615EEE"
#define STRIPESIM_READ_INTERLEAVED \
    "_ZN2tt8tt_metal6detail35ReadFromDeviceInterleavedContiguousERKNS0_6BufferEPh"

namespace stripesim::adapter {

struct CoreCoord {
    std::size_t x, y, kind_and_system;
};

#pragma GCC visibility push(default)

void read_bytes(void* self, CoreCoord core, char* to, std::uint64_t address,
                std::uint32_t size) asm(STRIPESIM_READ_FROM_DEVICE);
std::uint64_t page_size(const void* buffer) asm(STRIPESIM_PAGE_SIZE);
void write_buffer(void* buffer, const char* from, std::size_t size) asm(STRIPESIM_WRITE_BUFFER);
void read_interleaved(const void* buffer, char* to) asm(STRIPESIM_READ_INTERLEAVED);

#pragma GCC visibility pop

namespace {

/// Each of those two asks for the page size once, before all else. This makes it move padded pages.
thread_local bool pads_next_page_size = false;
/// Null unless an interleaved buffer is being read.
thread_local ReadAhead* read_ahead = nullptr;

/// A buffer's pages, each padded to whole words. The padding lies within the page's alignment on the device.
class PaddedPages {
public:
    PaddedPages(const void* buffer, const void* caller)
        : bytes_(original<page_size>(STRIPESIM_PAGE_SIZE, caller)(buffer)), stride_((bytes_ + 3) / 4 * 4) {
        if (!old_release_loaded || bytes_ == stride_) return;
        using Count = std::uint32_t(const void*);
        count_ = reinterpret_cast<Count*>(seen_from(caller, "_ZNK2tt8tt_metal6Buffer9num_pagesEv"))(buffer);
        data_ = static_cast<char*>(std::calloc(count_ + 1, stride_));
        if (data_ == nullptr) std::abort();
    }
    ~PaddedPages() { std::free(data_); }
    PaddedPages(const PaddedPages&) = delete;
    PaddedPages& operator=(const PaddedPages&) = delete;

    /// Null if the pages need no padding.
    char* data() const { return data_; }
    void take(const char* from, std::size_t size) const {
        for (std::size_t page = 0; page < count_ && page * bytes_ < size; ++page)
            std::memcpy(data_ + page * stride_, from + page * bytes_, std::min(bytes_, size - page * bytes_));
    }
    void give(char* to) const {
        for (std::size_t page = 0; page < count_; ++page)
            std::memcpy(to + page * bytes_, data_ + page * stride_, bytes_);
    }

private:
    std::size_t bytes_;
    std::size_t stride_;
    std::size_t count_ = 0;
    char* data_ = nullptr;
};

}  // namespace

std::uint64_t page_size(const void* buffer) {
    const std::uint64_t bytes = original<page_size>(STRIPESIM_PAGE_SIZE, __builtin_return_address(0))(buffer);
    return std::exchange(pads_next_page_size, false) ? (bytes + 3) / 4 * 4 : bytes;
}

/// The size is only checked against the buffer's.
void write_buffer(void* buffer, const char* from, std::size_t size) {
    const PaddedPages padded(buffer, __builtin_return_address(0));
    padded.take(from, size);
    pads_next_page_size = padded.data() != nullptr;
    original<write_buffer>(STRIPESIM_WRITE_BUFFER, __builtin_return_address(0))(
        buffer, pads_next_page_size ? padded.data() : from, size);
}

void read_interleaved(const void* buffer, char* to) {
    const PaddedPages padded(buffer, __builtin_return_address(0));
    using Size = std::uint64_t(const void*);
    ReadAhead banks(old_release_loaded ? reinterpret_cast<Size*>(seen_from(
                                             __builtin_return_address(0),
                                             "_ZNK2tt8tt_metal6Buffer21aligned_size_per_bankEv"))(buffer)
                                       : 0);
    read_ahead = &banks;
    pads_next_page_size = padded.data() != nullptr;
    original<read_interleaved>(STRIPESIM_READ_INTERLEAVED, __builtin_return_address(0))(
        buffer, pads_next_page_size ? padded.data() : to);
    read_ahead = nullptr;
    padded.give(to);
}

/// Sharded buffers are read with their pages' true size.
void read_bytes(void* self, CoreCoord core, char* to, std::uint64_t address, std::uint32_t size) {
    const auto read_words = original<read_bytes>(STRIPESIM_READ_FROM_DEVICE, __builtin_return_address(0));
    const std::uint32_t whole = size / 4 * 4;
    if (read_ahead != nullptr && whole == size) {
        return read_ahead->read(core.y << 32 | core.x, to, address, size,
                                [&](auto... what) { read_words(self, core, what...); });
    }
    if (whole > 0) read_words(self, core, to, address, whole);
    if (whole == size) return;
    alignas(4) char last[4];
    read_words(self, core, last, address + whole, sizeof last);
    std::memcpy(to + whole, last, size - whole);
}

}  // namespace stripesim::adapter
