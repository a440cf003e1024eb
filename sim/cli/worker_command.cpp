#include <iostream>

#include "sim/cases/case_workers.hpp"
#include "sim/cli/commands.hpp"
#include "sim/cli/console.hpp"

namespace stripesim {

Action define_worker(CLI::App& command) {
    command.footer("Runs one case for check, compare or tune, which start it themselves.");
    return [] {
        print_output(serve_case({std::istreambuf_iterator<char>(std::cin), {}}));
        return ExitStatus::ok;
    };
}

}  // namespace stripesim
