#pragma once

#include <vector>

#include "models/niu/registers.hpp"
#include "sim/observe/checker/context.hpp"

namespace stripesim {

/// Follows what kernels put in their NIUs' command buffers: each command's limits and errata, and what stays
/// set.
class CommandRules {
public:
    /// What a RISC has stored in one command buffer.
    struct Command {
        Origin target = 0;
        Origin returns = 0;
        /// The coordinates beside each of those two addresses.
        std::uint32_t target_tile = 0;
        std::uint32_t return_tile = 0;
        /// Where its transaction id was set, unless that is 0.
        Site tagged;
        bool last_read = false;
    };

    explicit CommandRules(CheckContext& context);

    void storing(const Site& site, const Access& access, std::uint32_t value);
    /// The buffer of the command that is being started.
    const Command& starting() const { return *starting_; }
    void issued(const Site& site, const Transfer& transfer);
    void returned(const Site& site);

private:
    struct RiscState {
        std::array<Command, std::size_t{noc_count} * niu::command_buffers> buffers;
        bool began_with_cache = false;
    };

    void start(const Site& site, std::uint32_t buffer_address);
    void check_errata(const Site& site, const Transfer& transfer);
    void check_overlap(const Site& site, const Transfer& transfer);
    void refuse(const Site& site, const std::string& what, const char* fix);

    CheckContext& context_;
    bool is_blackhole_;
    std::vector<RiscState> riscs_;
    Command* starting_ = nullptr;
};

}  // namespace stripesim
