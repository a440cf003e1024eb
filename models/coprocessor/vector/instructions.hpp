#pragma once

#include "models/coprocessor/vector/lanes.hpp"
#include "models/coprocessor/vector/operation.hpp"
#include "models/coprocessor/vector/registers.hpp"

/// The instructions that touch only the unit's own registers. Each reads all of its inputs before it writes.
namespace stripesim::coprocessor::sfpu {

// simple.cpp
void load_immediate(Registers& registers, const Operation& op);
void run_simple(Registers& registers, const Operation& op);
/// Left by a positive amount and right by a negative one.
Lanes shifted(const Lanes& value, const Lanes& amounts, bool keeps_sign);

// conditions.cpp
void set_condition(Registers& registers, const Operation& op);
void enable_condition(Registers& registers, const Operation& op);
void complement_condition(Registers& registers);
void push_condition(Registers& registers, const Operation& op);
void pop_condition(Registers& registers, const Operation& op);
void compare(Registers& registers, const Operation& op);

// settings.cpp
void configure(Registers& registers, const Operation& op);
/// An instruction whose VD is 12 or more is kept as a macro's template, and does not run. Says if this one
/// was.
bool keep_as_template(Registers& registers, const Operation& op);

// mad.cpp
void run_mad(Registers& registers, const Operation& op);

// conversions.cpp
Lanes cast(Registers& registers, const Operation& op);
Lanes narrow(Registers& registers, const Operation& op);
Lanes approximate(const Registers& registers, const Operation& op);

// moves.cpp
void transpose(Registers& registers);
void shuffle(Registers& registers, const Operation& op);

/// SFPSWAP compares in its first cycle, and reads again and writes in its second.
class Swap {
public:
    Swap(const Registers& registers, const Operation& op);
    void finish(Registers& registers) const;

private:
    Operation op_;
    LaneMask enabled_;
    LaneMask exchanged_ = all_lanes;
};

}  // namespace stripesim::coprocessor::sfpu
