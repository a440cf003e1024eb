#include "sim/scenario/compile/cached_build.hpp"

#include <algorithm>
#include <sstream>

#include "sim/scenario/compile/build.hpp"
#include "sim/scenario/compile/cache.hpp"
#include "sim/scenario/compile/diagnostics.hpp"
#include "sim/scenario/compile/preprocess.hpp"

namespace stripesim {
namespace {

std::string manifest_name(const Recipe& recipe) { return recipe_key(recipe) + ".manifest"; }

void keep_manifest(const Recipe& recipe, const Stamps& stamps, const Manifest& manifest) {
    std::string contents = manifest.binary_name + '\0';
    for (const auto& file : manifest.files) contents += file + '\0';
    keep_in_cache(manifest_name(recipe), stamps, contents);
}

std::string find_or_build(const std::string& name, const Recipe& recipe, const Arguments& libraries,
                          const std::string& text) {
    if (auto product = find_in_cache(name)) return *product;
    const Build build = build_kernel(recipe, libraries, text);
    const bool assembler_reads_files =
        text.find(".incbin") != std::string::npos || text.find(".include ") != std::string::npos;
    if (!assembler_reads_files) keep_in_cache(name, build.libraries, build.product);
    return build.product;
}

}  // namespace

std::optional<Manifest> find_manifest(const Recipe& recipe) {
    const auto contents = find_in_cache(manifest_name(recipe));
    if (!contents) return std::nullopt;
    Manifest manifest;
    std::istringstream fields(*contents);
    std::getline(fields, manifest.binary_name, '\0');
    for (std::string file; std::getline(fields, file, '\0');) manifest.files.emplace_back(file);
    return manifest;
}

std::optional<std::string> find_elf(const Recipe& recipe) {
    const auto manifest = find_manifest(recipe);
    return manifest ? find_in_cache(manifest->binary_name) : std::nullopt;
}

std::string make_elf(const Recipe& recipe) {
    const Arguments libraries = library_arguments(recipe.compiler);
    Manifest manifest;
    Stamps stamps;
    bool stamped = true;
    for (Recipe attempt = recipe;;) {
        Preprocessed source = preprocess(attempt, libraries);
        if (source.failure) throw explain_failure(*source.failure, recipe);
        manifest.binary_name = binary_key(attempt, source.text) + ".kernel";
        manifest.files.insert(manifest.files.end(), source.files.begin(), source.files.end());
        if (source.stamps) stamps.insert(source.stamps->begin(), source.stamps->end());
        stamped = stamped && source.stamps && std::ranges::includes(stamps, *source.stamps);

        std::string product = find_or_build(manifest.binary_name, attempt, libraries, source.text);
        if (!is_flag(product)) {
            if (stamped) keep_manifest(recipe, stamps, manifest);
            return product;
        }
        attempt.compile_flags.push_back(product);
    }
}

}  // namespace stripesim
