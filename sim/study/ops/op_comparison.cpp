#include "sim/study/ops/op_comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "sim/report/launch_row.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

/// A launch's texts as numbers, which are quick to compare. 0 is the empty text.
struct OpKey {
    std::size_t op, kernel, device_op, shapes, line;

    bool operator==(const OpKey&) const = default;
};

std::vector<OpKey> op_keys(const TimedRun& run, std::map<std::string, std::size_t>& numbers) {
    const auto number = [&](const std::string& text) {
        return numbers.try_emplace(text, numbers.size()).first->second;
    };
    number("");
    std::vector<OpKey> keys;
    for (const TimedLaunch& launch : run.launches) {
        const PythonOp& op = launch.op;
        // Two scenarios are each other's counterparts, whatever their titles.
        keys.push_back({number(op.name), number(run.is_program ? launch.name : ""), number(op.device_op),
                        number(describe_shapes(op)), static_cast<std::size_t>(op.where.line)});
    }
    return keys;
}

/// 0 if they are different ops. An edit moves lines and may change an op's kernel or shapes, so those only
/// choose among ops of one name.
int likeness(const OpKey& a, const OpKey& b) {
    const bool named = a.op != 0 && b.op != 0;
    if (named ? a.op != b.op : a.kernel != b.kernel) return 0;
    if (a.device_op != 0 && b.device_op != 0 && a.device_op != b.device_op && a.kernel != b.kernel) return 0;
    return 2 + (a.shapes == b.shapes ? 4 : 0) + (a.kernel == b.kernel ? 2 : 0) + (a.line == b.line ? 1 : 0);
}

/// The pairing with the most likeness that keeps both orders, as in a diff.
std::vector<OpPair> pair_ops(const std::vector<OpKey>& a, const std::vector<OpKey>& b) {
    enum class Step : std::uint8_t { both, only_a, only_b };
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    const std::size_t columns = b.size() - same;
    std::vector<Step> steps((a.size() - same) * columns);
    std::vector<int> below(columns + 1);
    std::vector<int> row(columns + 1);
    for (std::size_t i = a.size(); i-- > same; row.swap(below)) {
        for (std::size_t j = columns; j-- > 0;) {
            const int alike = likeness(a[i], b[same + j]);
            const int paired = alike > 0 ? alike + below[j + 1] : -1;
            row[j] = std::max({paired, below[j], row[j + 1]});
            steps[(i - same) * columns + j] = row[j] == paired     ? Step::both
                                              : row[j] == below[j] ? Step::only_a
                                                                   : Step::only_b;
        }
    }
    std::vector<OpPair> pairs;
    for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
        Step step = i == a.size() ? Step::only_b : j == b.size() ? Step::only_a : Step::both;
        if (step == Step::both && i >= same) step = steps[(i - same) * columns + j - same];
        OpPair& pair = pairs.emplace_back();
        if (step != Step::only_b) pair.before = i++;
        if (step != Step::only_a) pair.after = j++;
    }
    return pairs;
}

/// A time that has grown by just the limit passes, however it rounds.
bool exceeds_limit(std::optional<double> growth, std::optional<double> limit) {
    return growth && limit && *growth > *limit + 1e-12;
}

}  // namespace

OpComparison::OpComparison(TimedRun first, TimedRun second, std::optional<double> growth_limit)
    : before(std::move(first)), after(std::move(second)), limit(growth_limit) {
    std::map<std::string, std::size_t> numbers;
    const std::vector<OpKey> keys = op_keys(before, numbers);
    pairs = pair_ops(keys, op_keys(after, numbers));
}

std::optional<double> time_growth(double before_ns, double after_ns) {
    return before_ns > 0 ? std::optional(after_ns / before_ns - 1) : std::nullopt;
}

std::optional<double> OpComparison::growth(const OpPair& pair) const {
    if (!pair.before || !pair.after) return std::nullopt;
    return time_growth(before.launches[*pair.before].ns, after.launches[*pair.after].ns);
}

bool OpComparison::is_over_limit(const OpPair& pair) const { return exceeds_limit(growth(pair), limit); }

std::vector<std::string> OpComparison::failures() const {
    std::vector<std::string> sentences;
    if (!limit) return sentences;
    for (const TimedRun* run : {&before, &after}) {
        if (run->errors > 0)
            sentences.push_back(fmt::format("{} has {}, so its times prove nothing.", run->file,
                                            counted(run->errors, "error")));
        if (run->launches.empty()) sentences.push_back(run->file + " has no launch.");
    }
    if (const auto total = time_growth(before.ns, after.ns); exceeds_limit(total, limit)) {
        sentences.push_back(fmt::format("The total is {} slower, and the limit is {:g}%.",
                                        percent(total.value_or(0), 2), 100 * *limit));
    }
    const auto over = std::ranges::count_if(pairs, [&](const OpPair& pair) { return is_over_limit(pair); });
    if (over > 0 && after.is_program) {
        sentences.push_back(fmt::format("{} {} more than {:g}% slower.", counted(over, "op"),
                                        over == 1 ? "is" : "are", 100 * *limit));
    }
    return sentences;
}

double parse_growth_limit(const std::string& text) {
    double percentage = 0;
    const char* end = text.data() + text.size();
    const auto [rest, error] = std::from_chars(text.data(), end, percentage);
    if (error != std::errc() || std::string_view(rest, end) != "%" || !std::isfinite(percentage) ||
        percentage < 0)
        throw InputError(
            fmt::format("--fail-over takes a percentage of 0 or more, such as 5%, and not '{}'", text));
    return percentage / 100;
}

}  // namespace stripesim
