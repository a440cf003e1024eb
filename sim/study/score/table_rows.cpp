#include "sim/study/score/table_rows.hpp"

#include <fmt/core.h>

#include <bit>
#include <boost/algorithm/string/case_conv.hpp>
#include <cmath>

#include "sim/support/names.hpp"

namespace stripesim {
namespace {

/// A rectangle of logical cores.
struct Block {
    int x = 0;
    int y = 0;
    int width = 1;
    int height = 1;

    int cores() const { return width * height; }
    bool holds(const Block& core) const {
        return core.x >= x && core.x < x + width && core.y >= y && core.y < y + height;
    }
    std::string range() const {
        return fmt::format("[[{}, {}], [{}, {}]]", x, y, x + width - 1, y + height - 1);
    }
};

class RowSetUp {
public:
    RowSetUp(const std::string& table, const CsvRow& row, const MeasuredBoard& board)
        : row_(row), board_(board) {
        measurement_.chip = board.chip;
        measurement_.family = table;
        measurement_.where = row.where;
        measurement_.experiment.preset = board.preset;
    }

    Measurement estimator() {
        measurement_.family.erase(0, measurement_.family.find("- ") + 2);
        const std::string pattern = boost::to_lower_copy(row_.text("Pattern"));
        const bool writing = pattern.find("_to_") != std::string::npos;
        const int transactions = row_.count("Number of Transactions");
        if (!same_name(row_.text("Memory type"), "L1")) {
            const bool interleaved = same_name(row_.text("Memory type"), "DRAM Interleaved");
            const Block cores = pattern.starts_with("all") ? grid() : Block{};
            set("write", writing);
            set("interleaved", interleaved);
            set("cores", cores.range());
            finish("dram", transactions, cores.cores());
        } else if (const auto [issuers, targets] = l1_blocks(pattern);
                   same_name(row_.text("Mechanism"), "unicast")) {
            const bool to_itself = issuers.cores() > 1;
            const int reached = targets.cores() - (targets.holds(issuers) && !to_itself ? 1 : 0);
            set("write", writing);
            set("stateful", row_.flag("Stateful"));
            set("to_itself", to_itself);
            set("issuers", issuers.range());
            set("targets", targets.range());
            finish("l1_unicast", transactions / std::max(1, reached), issuers.cores() * reached);
        } else {
            measurement_.family += ", multicast";
            multicast(issuers, targets, same_name(row_.text("Mechanism"), "multicast_linked"),
                      row_.flag("Loopback"));
        }
        // Sizes double from row to row, so every second one is held out.
        measurement_.fitted = std::countr_zero(measurement_.transfer_bytes) % 2 == 0;
        measurement_.set = DataSet::estimator;
        return measurement_;
    }

    Measurement multicast_scheme() {
        const int m = row_.count("Subordinate Grid Size X");
        const Block senders[] = {{m - 1, m - 1}, {m - 1, 0}, {0, 0},     {0, m - 1}, {0, 1},
                                 {1, 0},         {0, 0},     {m, m - 1}, {m - 1, m}, {m, m}};
        const int scheme = row_.count("Multicast Scheme Type");
        if (scheme < 1 || scheme > 10)
            throw InputError(row_.where, "expected a multicast scheme from 1 to 10");
        const int origin = scheme >= 5 && scheme <= 7 ? 1 : 0;
        multicast(senders[scheme - 1], {origin, origin, m, m}, true, false);
        return measurement_;
    }

    Measurement multi_interleaved(bool writing) {
        const int cores = row_.count("Number of Cores");
        set("write", writing);
        set("cores", block_of(cores).range());
        return finish("dram_pages", row_.count("Number of Transactions"), cores);
    }

    /// One sweep varies the banks and reads 64 KiB from each; the other varies the pages and reads every
    /// bank.
    Measurement sharded_read(bool bank_sweep) {
        if (bank_sweep) set("banks", row_.count("Transaction Size (bytes)") / (64 << 10));
        return finish("dram_shards", row_.count("Number of Transactions"), 1);
    }

    Measurement atomics(bool adjacent) {
        set("issuers", (adjacent ? Block{0, 1} : Block{board_.width - 1, board_.height - 1}).range());
        return finish("atomics", row_.count("Number of Transactions"), 1);
    }

    /// One measurement for each sender. The table has translated coordinates, which skip columns 8 and 9.
    std::vector<Measurement> arbitration() {
        const auto logical_x = [](double x) { return static_cast<int>(x) - (x < 8 ? 1 : 3); };
        const std::vector<double> senders = row_.numbers("sender_x");
        const std::vector<double> rates = row_.numbers("per_sender_bytes_per_cycle");
        const int y = row_.count("y") - 2;
        const int bytes = row_.count("packet_bytes");
        const double bytes_each = bytes * row_.number("packets");
        set("issuers", Block{logical_x(senders.front()), y, static_cast<int>(senders.size()), 1}.range());
        set("targets", Block{logical_x(row_.number("target_x")), y}.range());
        set("chip.dispatch", "none");  // blackhole-py uses the column that tt-metal keeps
        set("noc", row_.count("noc"));
        set("bytes", bytes);
        set("transactions", row_.count("packets"));
        measurement_.set = DataSet::arbitration;
        measurement_.experiment.file = "l1_unicast";
        measurement_.experiment.timing = Timing::one_risc;
        measurement_.transfer_bytes = static_cast<std::uint32_t>(bytes);
        measurement_.total_bytes = bytes_each * static_cast<double>(senders.size());
        std::vector<Measurement> each;
        for (const double rate : rates) {
            measurement_.experiment.risc = each.size();
            measurement_.measured_cycles = bytes_each / rate;
            each.push_back(measurement_);
        }
        return each;
    }

private:
    template <class T>
    void set(const char* key, const T& value) {
        measurement_.experiment.settings.push_back({key, fmt::format("{}", value), row_.where});
    }

    Block grid() const { return {0, 0, board_.width, board_.height}; }

    /// A square of this many cores at the origin, or the whole grid.
    Block block_of(int cores) const {
        const auto side = static_cast<int>(std::lround(std::sqrt(cores)));
        return cores >= grid().cores() - 1 ? grid() : Block{0, 0, side, side};
    }

    std::pair<Block, Block> l1_blocks(const std::string& pattern) const {
        const Block block = block_of(row_.count("Number of subordinates"));
        const bool unicast = same_name(row_.text("Mechanism"), "unicast");
        const int outside = unicast || row_.flag("Loopback") ? 0 : 1;
        const Block row{0, 0, board_.width, 1};
        if (pattern.ends_with("_one")) return {{}, {row_.flag("Same axis") ? 0 : 1, 1}};
        if (pattern.starts_with("all")) return {block, block};
        if (pattern == "one_to_row") return {{0, outside}, row};
        if (pattern == "one_to_column") return {{outside, 0}, {0, 0, 1, board_.height}};
        if (pattern == "row_to_row") return {{0, outside, board_.width, 1}, row};
        const bool inside = block.cores() == grid().cores() || row_.flag("Loopback");
        return {{inside ? 0 : block.width, 0}, block};
    }

    void multicast(const Block& issuers, const Block& targets, bool linked, bool loopback) {
        set("linked", linked);
        set("loopback", loopback);
        set("issuers", issuers.range());
        set("targets", targets.range());
        finish("l1_multicast", row_.count("Number of Transactions"), issuers.cores());
    }

    /// Each of `streams` makes this many transactions.
    Measurement finish(const char* scenario, int transactions, int streams) {
        const int bytes = row_.count("Transaction Size (bytes)");
        set("bytes", bytes);
        set("transactions", transactions);
        if (row_.find("NoC Index") != nullptr) set("noc", row_.count("NoC Index"));
        if (row_.find("Combined Bandwidth (bytes/cycle)") != nullptr) {
            measurement_.experiment.timing = Timing::first_start_to_last_end;
        }
        measurement_.set = DataSet::other_tables;
        measurement_.experiment.file = scenario;
        measurement_.transfer_bytes = static_cast<std::uint32_t>(bytes);
        measurement_.total_bytes = 1.0 * bytes * transactions * streams;
        measurement_.measured_cycles = row_.number("Latency (cycles)");
        return measurement_;
    }

    const CsvRow& row_;
    const MeasuredBoard& board_;
    Measurement measurement_;
};

}  // namespace

std::vector<Measurement> measurements_in(const std::string& table, const CsvRow& row,
                                         const MeasuredBoard& board) {
    RowSetUp set_up(table, row, board);
    if (table.starts_with("Noc Estimator - ")) return {set_up.estimator()};
    if (table.starts_with("Multicast Schemes")) return {set_up.multicast_scheme()};
    if (table.starts_with("Multi Interleaved"))
        return {set_up.multi_interleaved(table.starts_with("Multi Interleaved Write"))};
    if (table.starts_with("DRAM Sharded Read"))
        return {set_up.sharded_read(table.starts_with("DRAM Sharded Read Bank"))};
    if (table.starts_with("Atomic Semaphore"))
        return {set_up.atomics(table.starts_with("Atomic Semaphore Adjacent"))};
    if (table == "row_arbitration") return set_up.arbitration();
    return {};
}

}  // namespace stripesim
