#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace stripesim::adapter {

/// tt-metal reads an interleaved buffer a page at a time, and each read is a round trip. This fetches many of
/// a bank's pages in one. It lasts for one buffer, whose banks must each be read from their start, in order.
class ReadAhead {
public:
    explicit ReadAhead(std::uint64_t bytes_per_bank)
        : bytes_per_bank_(bytes_per_bank), room_(std::min<std::uint64_t>(bytes_per_bank, 64 << 10)) {}
    ~ReadAhead() {
        for (const Bank& bank : banks_) std::free(bank.bytes);
    }
    ReadAhead(const ReadAhead&) = delete;
    ReadAhead& operator=(const ReadAhead&) = delete;

    /// `fetch(to, address, size)` reads from the tile.
    template <class Fetch>
    void read(std::uint64_t tile, char* to, std::uint64_t address, std::uint32_t size, Fetch fetch) {
        const auto bank = std::ranges::find_if(banks_, [&](const Bank& each) {
            return each.bytes == nullptr || (each.tile == tile && address - each.start < bytes_per_bank_);
        });
        if (bank == banks_.end() || size > room_ / 2) return fetch(to, address, size);
        if (bank->bytes == nullptr)
            *bank = {tile, address, address, 0, static_cast<char*>(std::malloc(room_))};
        if (bank->bytes == nullptr) std::abort();
        if (address < bank->first || address + size > bank->first + bank->held) {
            bank->first = address;
            bank->held = std::clamp<std::uint64_t>(bank->start + bytes_per_bank_ - address, size, room_);
            fetch(bank->bytes, address, static_cast<std::uint32_t>(bank->held));
        }
        std::memcpy(to, bank->bytes + (address - bank->first), size);
    }

private:
    struct Bank {
        std::uint64_t tile = 0;
        std::uint64_t start = 0;
        /// What `bytes` holds.
        std::uint64_t first = 0;
        std::uint64_t held = 0;
        char* bytes = nullptr;
    };

    std::uint64_t bytes_per_bank_;
    std::uint64_t room_;
    std::array<Bank, 256> banks_;
};

}  // namespace stripesim::adapter
