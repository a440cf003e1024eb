#include <map>

#include "sim/cli/catalogue.hpp"
#include "sim/cli/commands.hpp"
#include "sim/cli/console.hpp"
#include "sim/cli/options.hpp"

namespace stripesim {

Action define_list(CLI::App& command) {
    const auto topic = std::make_shared<std::string>();
    command.add_option("WHAT", *topic, "What to list; by default, all three")
        ->transform(CLI::IsMember({"chips", "policies", "scenarios"}, CLI::ignore_case))
        ->option_text("chips|policies|scenarios");
    add_examples(command, {"list", "list policies"});
    return [topic] {
        const std::map<std::string, std::string (*)()> lists{
            {"chips", chips_text}, {"policies", policies_text}, {"scenarios", scenarios_text}};
        print_output(topic->empty() ? chips_text() + '\n' + policies_text() + '\n' + scenarios_text()
                                    : lists.at(*topic)());
        return ExitStatus::ok;
    };
}

}  // namespace stripesim
