#include <iostream>

#include "sim/cli/commands.hpp"
#include "sim/cli/console.hpp"
#include "sim/study/case_workers.hpp"
#include "sim/study/score/predict.hpp"
#include "sim/study/score/predict_ops.hpp"

namespace stripesim {

Action define_worker(CLI::App& command) {
    command.footer("Does a piece of the work of check, compare, tune or score, which start it themselves.");
    return [] {
        print_output(serve_request({std::istreambuf_iterator<char>(std::cin), {}},
                                   {case_job, freeze_job, experiments_job, ops_job}));
        return ExitStatus::ok;
    };
}

}  // namespace stripesim
