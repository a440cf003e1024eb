#pragma once

#include <algorithm>
#include <array>

#include "models/coprocessor/control/scalar_unit.hpp"
#include "models/coprocessor/coprocessor_spec.hpp"
#include "models/coprocessor/matrix/matrix_unit.hpp"
#include "models/coprocessor/pack/packers.hpp"
#include "models/coprocessor/timing/slot.hpp"
#include "models/coprocessor/unpack/work.hpp"
#include "models/coprocessor/vector/vector_unit.hpp"

/// When each unit does its work. `take` is given what an instruction did, and when it came to the wait gate.
namespace stripesim::coprocessor {

/// A unit that takes one instruction at a time.
class SerialTiming {
public:
    /// The unit is held for `busy` cycles, and the thread for `blocks`.
    Slot take(Cycle arrival, Cycle busy, Cycle blocks, Cycle latency);

private:
    Cycle free_ = 0;
};

class ControlTiming {
public:
    explicit ControlTiming(const CoprocessorSpec& spec) : spec_(spec) {}

    Slot take(ScalarWork work, Cycle arrival);
    Slot take_configuration(Opcode opcode, Cycle arrival);
    Slot take_sync(Cycle arrival) { return sync_.take(arrival, 1, 1, 1); }

private:
    const CoprocessorSpec& spec_;
    SerialTiming scalar_;
    SerialTiming configuration_;
    SerialTiming sync_;
};

class MatrixTiming {
public:
    explicit MatrixTiming(const CoprocessorSpec& spec) : spec_(spec) {}

    Slot take(const MatrixWork& work, Cycle arrival);

private:
    const CoprocessorSpec& spec_;
    Cycle free_ = 0;
    bool is_second_ = false;
    Cycle last_arrival_ = 0;
    MatrixWork::Kind last_kind_ = MatrixWork::Kind::control;
    Cycle moves_landed_ = 0;
    std::array<Cycle, 128> blocks_readable_{};
};

class VectorTiming {
public:
    explicit VectorTiming(const CoprocessorSpec& spec) : spec_(spec) {}

    Slot take(const VectorWork& work, bool is_nop, Cycle arrival);

private:
    const CoprocessorSpec& spec_;
    Cycle free_ = 0;
    bool is_second_ = false;
    VectorWork last_;
};

/// The share of L1's banks that a unit keeps busy for now. Another's access meets one of them that often, and
/// waits.
struct BankLoad {
    double share = 0;
    Cycle until = 0;
    /// The NIUs' share, which has no known end.
    double nius = 0;

    /// What is left to others of their rate.
    double spare_at(Cycle cycle) const { return 1 - std::min(nius + (cycle < until ? share : 0), 0.75); }
};

class UnpackTiming {
public:
    explicit UnpackTiming(const CoprocessorSpec& spec) : spec_(spec) {}

    Slot take(const UnpackWork& work, Cycle arrival, BankLoad packers);
    BankLoad load() const { return load_; }

private:
    const CoprocessorSpec& spec_;
    BankLoad load_;
    Cycle addresses_free_ = 0;
    std::array<Cycle, 2> free_{};
    /// The ports into L1 that both use.
    Cycle ports_free_ = 0;
};

class PackTiming {
public:
    explicit PackTiming(const CoprocessorSpec& spec) : spec_(spec) {}

    Slot take(const PackWork& work, Cycle arrival, BankLoad unpackers);
    BankLoad load() const { return load_; }

private:
    const CoprocessorSpec& spec_;
    BankLoad load_;
    /// What a PACR took beyond its whole cycles is left to the next.
    double owed_cycles_ = 0;
    SerialTiming packers_;
};

}  // namespace stripesim::coprocessor
