#include <fmt/core.h>

#include "sim/cli/commands.hpp"
#include "sim/cli/console.hpp"
#include "sim/cli/options.hpp"
#include "sim/cli/outputs.hpp"
#include "sim/presets/presets.hpp"
#include "sim/scenario/starter/starter.hpp"
#include "sim/support/names.hpp"

namespace stripesim {
namespace {

struct InitRequest {
    std::string kernel;
    std::string out;
    std::string chip = "p150";
    std::vector<std::string> defines;
    std::vector<std::string> include_paths;
    bool force = false;
};

BuildOptions build_options(const InitRequest& request) {
    BuildOptions options;
    for (const std::string& define : request.defines) {
        const std::size_t equals = define.find('=');
        const std::string name = define.substr(0, equals);
        if (!is_identifier(name))
            throw InputError(fmt::format("--define is \"{}\": give NAME or NAME=VALUE", define));
        options.defines[name] = equals == std::string::npos ? "1" : define.substr(equals + 1);
    }
    for (const std::string& folder : request.include_paths) {
        if (!std::filesystem::is_directory(folder))
            throw InputError({folder}, "--include-path needs a folder");
        options.include_paths.push_back(std::filesystem::absolute(folder));
    }
    return options;
}

ExitStatus execute_init(const InitRequest& request) {
    const std::filesystem::path kernel = request.kernel;
    const std::string out = request.out.empty() ? kernel.stem().string() + ".toml" : request.out;
    const auto folder = std::filesystem::absolute(out).parent_path();
    load_chip(request.chip);
    const bool chip_is_file = std::filesystem::is_regular_file(request.chip);
    const std::string scenario = starter_scenario(
        kernel, folder,
        chip_is_file ? std::filesystem::proximate(request.chip, folder).string() : request.chip,
        build_options(request));

    require_writable({out}, {request.kernel});
    if (!request.force && std::filesystem::is_regular_file(out)) {
        throw InputError({out}, "this file exists; name another with --out, or replace it with --force");
    }
    write_outputs({{out, [&] { return std::string(scenario); }}}, [&] {
        return fmt::format("Wrote {0}. Check its guesses, and then: stripesim run {0}\n", out);
    });
    return ExitStatus::ok;
}

}  // namespace

Action define_init(CLI::App& command) {
    const auto request = std::make_shared<InitRequest>();
    command.add_option("KERNEL", request->kernel, "The kernel's C++ source")->required()->option_text(" ");
    add_output(command, "--out", request->out, "The scenario; by default KERNEL.toml in this folder");
    command.add_option("--chip", request->chip, "The chip preset; by default p150")->option_text("PRESET");
    add_repeatable(command, "-D,--define", "NAME[=VALUE]", request->defines, "A macro that the host defines");
    add_repeatable(command, "-I,--include-path", "FOLDER", request->include_paths,
                   "A folder that includes are relative to");
    command.add_flag("--force", request->force, "Replace the scenario if it exists");
    add_examples(command, {"init reader.cpp", "init writer.cpp --chip n150 --out my_scenario.toml"});
    return [request] { return execute_init(*request); };
}

}  // namespace stripesim
