#pragma once

#include "sim/scenario/compile/compile.hpp"
#include "sim/study/case.hpp"
#include "sim/support/system/temp_folder.hpp"

namespace stripesim {

/// While it lives, this process and its workers see each input as it was when they first read it.
class FrozenInputs {
public:
    FrozenInputs();
    FrozenInputs(const FrozenInputs&) = delete;
    FrozenInputs& operator=(const FrozenInputs&) = delete;
    ~FrozenInputs();

private:
    TempFolder folder_;
};

/// Reads the case's inputs, which freezes them. A mistake in the case is left for its run to report.
void freeze_case(const Case& task);

/// `compile_kernels`, from the frozen sources and headers if there are any.
Binaries compile_frozen(const Program& program);

/// The text with each frozen copy's path replaced by that of its original.
std::string naming_originals(std::string text);

}  // namespace stripesim
