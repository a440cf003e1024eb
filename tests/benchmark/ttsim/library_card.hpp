#pragma once

#include <dlfcn.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>

namespace stripesim::playback {

/// In translated coordinates.
struct NocAddress {
    std::uint32_t x;
    std::uint32_t y;
    std::uint64_t offset;
};

/// A library with ttsim's C ABI, whose tiles are all reached through the first window of BAR 0.
class LibraryCard {
public:
    explicit LibraryCard(const char* path) : library_(dlopen(path, RTLD_NOW)) {
        entry<void()>("libttsim_init")();
        const auto configuration =
            entry<std::uint32_t(std::uint32_t, std::uint32_t)>("libttsim_pci_config_rd32");
        window_ = configuration(0, 0) >> 16 == blackhole_device_id ? blackhole_window : wormhole_window;
        bar_ = std::uint64_t{configuration(0, 0x14)} << 32 | (configuration(0, 0x10) & ~0xFU);
    }

    void read(NocAddress from, std::span<char> out) { through_window(read_, from, out); }
    void write(NocAddress to, std::span<const char> data) { through_window(write_, to, data); }
    void clock(std::uint32_t clocks) { clock_(clocks); }
    void close() { entry<void()>("libttsim_exit")(); }

private:
    using Read = void(std::uint64_t, void*, std::uint32_t);
    using Write = void(std::uint64_t, const void*, std::uint32_t);
    using Clock = void(std::uint32_t);

    /// A window's register holds the high bits of an address, and then x and y.
    struct Window {
        unsigned size_bits;
        unsigned address_bits;
    };

    // From tt-isa-documentation's pages on the PCI Express tiles' TLBs.
    static constexpr Window wormhole_window{20, 36};
    static constexpr Window blackhole_window{21, 64};
    static constexpr std::uint64_t first_window_register = 0x1FC00000;
    static constexpr std::uint32_t blackhole_device_id = 0xB140;

    template <class Function>
    Function* entry(const char* name) const {
        void* found = library_ != nullptr ? dlsym(library_, name) : nullptr;
        if (found == nullptr) throw std::runtime_error(dlerror());
        return reinterpret_cast<Function*>(found);
    }

    void aim_window(NocAddress at) {
        const std::uint64_t tile = at.x | at.y << 6;
        const std::uint64_t aim =
            at.offset >> window_.size_bits | tile << (window_.address_bits - window_.size_bits);
        if (aim == aim_) return;
        aim_ = aim;
        for (const unsigned half : {0U, 1U}) {
            const auto word = static_cast<std::uint32_t>(aim >> 32 * half);
            write_(bar_ + first_window_register + sizeof word * half, &word, sizeof word);
        }
    }

    template <class Access, class Byte>
    void through_window(Access* access, NocAddress at, std::span<Byte> data) {
        const std::uint64_t window_bytes = std::uint64_t{1} << window_.size_bits;
        while (!data.empty()) {
            aim_window(at);
            const std::uint64_t in_window = at.offset % window_bytes;
            const std::uint64_t step = std::min(data.size(), window_bytes - in_window);
            access(bar_ + in_window, data.data(), static_cast<std::uint32_t>(step));
            at.offset += step;
            data = data.subspan(step);
        }
    }

    void* library_;
    Read* read_ = entry<Read>("libttsim_pci_mem_rd_bytes");
    Write* write_ = entry<Write>("libttsim_pci_mem_wr_bytes");
    Clock* clock_ = entry<Clock>("libttsim_clock");
    Window window_{};
    std::uint64_t bar_ = 0;
    std::optional<std::uint64_t> aim_;
};

}  // namespace stripesim::playback
