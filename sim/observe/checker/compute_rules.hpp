#pragma once

#include <vector>

#include "sim/observe/checker/cb_rules.hpp"

namespace stripesim {

/// The rules for a coprocessor's threads: who has Dst, and which pages they unpack and pack in what format.
class ComputeRules {
public:
    ComputeRules(CheckContext& context, CbRules& cbs, Overlaps& overlaps)
        : context_(context), cbs_(cbs), overlaps_(overlaps), threads_(context.roster.all().size()) {}

    void did(const Site& site, const coprocessor::Deed& deed);
    /// Before a thread's push: what it packs has come through the unpackers, so it knows what they did.
    void pushing(const LaunchedRisc& risc);

private:
    struct Thread {
        bool has_dst = false;
        Site gave_up_dst;
    };

    void synchronise(const Site& site, coprocessor::Instruction instruction);
    void use_dst(const Site& site);
    void check_format(const Site& site, const coprocessor::Deed& deed);

    CheckContext& context_;
    CbRules& cbs_;
    Overlaps& overlaps_;
    std::vector<Thread> threads_;
};

}  // namespace stripesim
