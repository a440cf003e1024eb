#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/study/spread.hpp"

namespace stripesim {

struct SweepCase {
    std::string name;
    std::string file;
    /// Those of `--set`, and then this case's choice for each `--vary`.
    Settings settings;
    /// Its readings are the sweep's metrics, and then the scenario's comparisons of buffers.
    Outcome outcome = {};
    /// Not asked for, but kept by `--resume`. Such cases come after the others.
    bool carried = false;
};

/// Equal for the same case of any sweep. It leaves out the folder, which may differ between machines.
std::string identity_of(const SweepCase& entry);

/// The cases of a `compare`.
struct Sweep {
    /// The same for every shard of one sweep.
    std::string id;
    std::size_t total = 0;
    /// The keys of `--vary`, and the expressions of `--metric`.
    std::vector<std::string> varied;
    std::vector<std::string> metrics;
    /// Those that have ended, by their place in the whole sweep.
    std::map<std::size_t, SweepCase> cases;
    /// The program's version, and a digest of each file that was read, by a name that holds on any machine.
    std::map<std::string, std::string> inputs = {};
    /// Whether every case is to have a spread, and not only the leaders.
    bool spreads_all = false;

    /// Adds a case from outside the sweep.
    void carry(SweepCase entry);
    bool has_results() const;
    /// Why a case is not fit to be ranked: no result, a kernel error or wrong data. Empty if it is fit.
    std::string problem(const SweepCase& entry) const;
    bool all_bad_input() const;
    bool has_gpu() const;
};

/// The value that a case has for a key, or an empty string.
std::string setting_value(const SweepCase& entry, const std::string& key);

struct RankedCase {
    const SweepCase* entry = nullptr;
    /// From 1; 0 for a case with a problem. Cases that tie share one.
    std::size_t rank = 0;
    /// Over the first case of the sweep that has no problem.
    double speed_up = 0;
    std::string problem;
};

/// The best first, and those with a problem last. The sweep must outlive the list.
std::vector<RankedCase> rank_cases(const Sweep& sweep, RankBy by);

/// By time, if no case moves any data.
RankBy ranked_by(const Sweep& sweep, RankBy asked);

/// The places of the cases that are to have a spread. A leader of a sweep is also one of its own shard.
std::vector<std::size_t> cases_to_spread(const Sweep& sweep, RankBy by);
/// So that a merged or resumed sweep shows what it would if it were run whole.
void drop_other_spreads(Sweep& sweep, RankBy by);

}  // namespace stripesim
