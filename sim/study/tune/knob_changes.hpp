#pragma once

#include "sim/study/tune/tune.hpp"
#include "sim/support/names.hpp"

/// Alternatives to try for each knob. What a param does is told by placing the scenario with another value,
/// never by its name. All of them leave the chip and the buffers' sizes alone, and fit in L1.
namespace stripesim {

Names param_names(const Scenario& scenario);

/// Larger and smaller values, if the param sets the number of cores, a page size, or a CB's depth with or
/// without the kernels' arguments.
std::vector<Change> param_changes(const Scenario& scenario, const std::string& param);
/// The next value of each param that reaches nothing but the kernels' arguments.
std::vector<Change> argument_changes(const Scenario& scenario);

/// Larger pages in the buffers and the CBs alike. None unless an expectation compares the data.
std::vector<Change> page_size_changes(const Scenario& scenario);
std::vector<Change> cb_depth_changes(const Scenario& scenario);
/// Padding in all the interleaved DRAM buffers and in each alone, so that each row or each core's share
/// starts in another bank.
std::vector<Change> bank_order_changes(const Scenario& scenario);
/// Cores that start one after another, in a run of about so many cycles.
std::vector<Change> start_delay_changes(const Scenario& scenario, Cycle cycles);

}  // namespace stripesim
