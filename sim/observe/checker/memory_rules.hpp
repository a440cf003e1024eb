#pragma once

#include "sim/observe/checker/context.hpp"

namespace stripesim {

/// Checks that each access stays inside what it is meant for, and is aligned.
class MemoryRules {
public:
    explicit MemoryRules(CheckContext& context);

    /// `origin` is that of the pointer that the use went through.
    void check_bounds(Space space, const Use& use, Origin origin);
    void check_touch(const Use& use, Origin origin);
    void check_argument(const Site& site, std::uint32_t index, bool common);
    void check_alignment(const Site& site, const Transfer& transfer);
    void misaligned(const Site& site, const Access& access, bool store);
    void stale_load(const Site& site, std::uint32_t address);
    std::uint32_t firmware_end() const {
        return context_.setup.layout.firmware_end.value_or(context_.setup.chip.tensix.first_free_address);
    }

private:
    void check_semaphore(Space space, const Use& use);
    void check_region(Space space, const Use& use, const Region& region);
    void check_memory_kind(Space space, const Use& use, const Buffer& buffer);
    void check_pages(Space space, const Use& use, const Region& region);
    void check_reserved(const Use& use);

    CheckContext& context_;
    /// A bit for each semaphore that the program has, by tile and on any.
    std::vector<std::uint32_t> semaphores_;
    std::uint32_t semaphores_anywhere_ = 0;
};

}  // namespace stripesim
