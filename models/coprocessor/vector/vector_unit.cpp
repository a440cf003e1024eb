#include "models/coprocessor/vector/vector_unit.hpp"

#include <array>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "models/coprocessor/vector/dst_port.hpp"
#include "models/coprocessor/vector/instructions.hpp"
#include "models/coprocessor/vector/schedule.hpp"
#include "models/support/archive.hpp"
#include "models/support/host_simd.hpp"

namespace stripesim::coprocessor {
namespace sfpu {
namespace {

struct Decoded {
    Operation op;
    VectorWork work;
};

/// Every tile runs the same few words over and over. The result is good until the next call.
const Decoded& decoded_once(std::uint32_t word, bool is_blackhole) {
    constinit static std::array<std::array<Decoded, 1024>, 2> by_hash{};
    Decoded& entry = by_hash[is_blackhole ? 1 : 0][word * 2654435761U >> 22];
    if (entry.op.instruction.word != word) {
        entry.op = Operation({word}, is_blackhole);
        entry.work = work_of(entry.op, is_blackhole);
    }
    return entry;
}

}  // namespace

/// With no macro under way, an instruction takes effect at once. With one, the sub-units run side by side:
/// each sees the registers as the cycle found them, and results that take two cycles arrive after two.
class Pipeline {
public:
    explicit Pipeline(State& state) : state_(state), registers_(state.is_blackhole()), port_(state) {
        state.unmoved_columns = 0;
    }

    const VectorWork& execute(Instruction instruction) {
        const auto& [decoded, work] = decoded_once(instruction.word, registers_.is_blackhole);
        Task task{decoded};
        Operation& op = task.op;
        op.instruction.thread = instruction.thread;
        if (has_scheduled() && must_stall(op, work)) idle_cycle();

        const bool is_macro = op.opcode() == Opcode::sfploadmacro;
        if (is_macro || op.opcode() == Opcode::sfpload || op.opcode() == Opcode::sfpstore)
            task.address = port_.take_address(op);
        // It is the whole address, not just the instruction's part of it, that gives a macro's VD its top
        // bit.
        if (is_macro) op.d = (task.address & 1) << 2 | (op.d & 3);
        if (keep_as_template(registers_, op)) op.instruction.word = word_of(Opcode::sfpnop);

        is_under_way() ? run_cycle(&task) : run(task);
        if (is_macro) schedule_.add(registers_, task);
        previous_ = work;
        return work;
    }

    void idle_cycle() {
        run_cycle(nullptr);
        previous_ = {};
    }

    bool has_scheduled() const {
        return has_second_cycle() || (!schedule_.is_empty() && !schedule_.is_starved(registers_));
    }
    bool is_under_way() const { return has_second_cycle() || !schedule_.is_empty(); }
    void seed(std::uint32_t value) { registers_.seed(value); }

    void carry(Archive& archive) {
        archive(registers_.lregs, registers_.condition, registers_.stack, registers_.stack_depth,
                registers_.settings, registers_.modes, registers_.random, registers_.last_rotated);
    }

private:
    bool has_second_cycle() const { return !late_writes_.empty() || swap_.has_value(); }

    bool must_stall(const Operation& op, const VectorWork& work) const {
        if (previous_.blocks_next_cycle) return op.opcode() != Opcode::sfpnop;
        return registers_.is_blackhole && previous_.has_late_result && (previous_.writes & work.reads) != 0;
    }

    void run(const Task& task) {
        if (task.op.opcode() != Opcode::sfpnop) vectorised([&] { run_on_lanes(task); });
    }

    void run_on_lanes(const Task& task) {
        const Operation& op = task.op;
        switch (sub_unit_of(op.opcode())) {
            case SubUnit::simple:
                run_simple(registers_, op);
                state_.unmoved_columns = registers_.modes.unmoved_columns;
                return;
            case SubUnit::mad: return run_mad(registers_, op);
            case SubUnit::round:
                if (op.opcode() == Opcode::sfpshft2) return shuffle(registers_, op);
                return registers_.write(op.target, narrow(registers_, op));
            case SubUnit::store: return port_.store(registers_, op, task.address);
            case SubUnit::load:
                if (op.opcode() == Opcode::sfploadi) return load_immediate(registers_, op);
                return port_.load(registers_, op, task.address);
        }
    }

    void run_cycle(const Task* issued) {
        Schedule::Cycle due = schedule_.take_due(registers_, issued != nullptr);
        // What the last cycle began is written first, so a load into the same LReg outlasts it.
        std::swap(writes_, late_writes_);
        registers_.held_writes = &writes_;
        if (swap_) swap_->finish(registers_);
        swap_.reset();

        if (issued != nullptr) {
            const auto unit = static_cast<std::size_t>(sub_unit_of(issued->op.opcode()));
            if (unit == due.size()) run(*issued);
            // A card drops an instruction whose sub-unit a macro has taken.
            if (unit < due.size() && !due[unit]) due[unit] = *issued;
        }
        // Dst and the flags are written in place: so the store follows the load, and the simple sub-unit is
        // last.
        for (std::size_t unit = due.size(); unit-- > 0;) {
            if (const std::optional<Task>& task = due[unit]) start(*task);
        }

        registers_.held_writes = nullptr;
        for (const Write& write : writes_) registers_.write(write.lreg, write.value, write.lanes);
        writes_.clear();
    }

    void start(const Task& task) {
        registers_.held_writes = has_late_result(task.op) ? &late_writes_ : &writes_;
        if (task.op.opcode() != Opcode::sfpswap) return run(task);
        swap_.emplace(registers_, task.op);
    }

    State& state_;
    Registers registers_;
    DstPort port_;
    Schedule schedule_;
    /// What this cycle ends with, and what the next does.
    std::vector<Write> writes_;
    std::vector<Write> late_writes_;
    std::optional<Swap> swap_;
    VectorWork previous_;
};

}  // namespace sfpu

VectorUnit::VectorUnit(State& state) : state_(state), pipeline_(std::make_unique<sfpu::Pipeline>(state)) {}
VectorUnit::~VectorUnit() = default;

const VectorWork& VectorUnit::execute(Instruction instruction) { return pipeline_->execute(instruction); }
bool VectorUnit::has_scheduled() const { return pipeline_->has_scheduled(); }
bool VectorUnit::is_starved() const { return pipeline_->is_under_way() && !has_scheduled(); }
void VectorUnit::idle_cycle() { pipeline_->idle_cycle(); }
void VectorUnit::seed(std::uint32_t value) { pipeline_->seed(value); }
void VectorUnit::carry(Archive& archive) { pipeline_->carry(archive); }
void VectorUnit::reset() { pipeline_ = std::make_unique<sfpu::Pipeline>(state_); }

}  // namespace stripesim::coprocessor
