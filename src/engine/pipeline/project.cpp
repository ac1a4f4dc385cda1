#include "engine/pipeline/project.h"

#include "engine/core/text.h"

#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

/// Tuning depends on timings, so only the recipe saved in the bundle is sure to reproduce its file.
Recipe exportedRecipeOf(const Run& run)
{
    try {
        const Recipe exported = Recipe::load(run.options.destination.folder / bundle::recipeFile);
        return run.report && exported.follows(run.setup.recipe) ? exported : run.setup.recipe;
    } catch (const Error&) { // the bundle is not written yet, or is gone
        return run.setup.recipe;
    }
}

/// Lets `visit` edit the file path inside a source or architecture string, such as "file.py:make".
void visitFileIn(std::string& text, bool mayBeAnyPath, const std::function<void(fs::path&)>& visit)
{
    const size_t code = toLower(text).rfind(".py:");
    const size_t end = code == std::string::npos ? text.size() : code + 3;
    if (code != std::string::npos || (mayBeAnyPath && !text.starts_with("hf:"))) {
        fs::path file = text.substr(0, end);
        visit(file);
        text.replace(0, end, file.string());
    }
}

void forEachInput(Setup& setup, const std::function<void(fs::path&)>& visit)
{
    visitFileIn(setup.source, true, visit);
    visitFileIn(setup.opening.architecture, false, visit);
    for (fs::path* samples : {&setup.samples.calibration, &setup.samples.evaluation}) {
        if (!samples->empty()) {
            visit(*samples);
        }
    }
}

bool isThere(const fs::path& path)
{
    std::error_code ignored;
    return fs::exists(path, ignored);
}

} // namespace

bool Setup::hasSameModel(const Setup& other) const
{
    return source == other.source && opening.architecture == other.opening.architecture &&
           opening.weights == other.opening.weights;
}

void Project::turnTo(const Setup& next)
{
    const auto isOf = [](const Setup& model) {
        return std::bind_front(&Setup::hasSameModel, model);
    };
    std::erase_if(otherModels, isOf(next));
    if (setup && !setup->hasSameModel(next) &&
        (!setup->samples.calibration.empty() ||
         std::ranges::any_of(runs, isOf(*setup), &Run::setup))) {
        otherModels.push_back(*setup);
    }
    setup = next;
}

const Setup* Project::otherModel(const Setup& like) const
{
    const auto found =
        std::ranges::find_if(otherModels, std::bind_front(&Setup::hasSameModel, like));
    return found != otherModels.end() ? &*found : nullptr;
}

void Project::forEachPath(const std::function<void(fs::path&)>& visit)
{
    if (setup) {
        forEachInput(*setup, visit);
    }
    for (Setup& other : otherModels) {
        forEachInput(other, visit);
    }
    for (Run& run : runs) {
        forEachInput(run.setup, visit);
        visit(run.options.destination.folder);
    }
}

std::vector<fs::path> Project::missingFiles() const
{
    Project needed = *this;
    for (Run& run : needed.runs) {
        if (run.state != Run::State::Done) {
            run.options.destination.folder.clear();
        }
    }
    std::vector<fs::path> missing;
    needed.forEachPath([&](const fs::path& path) {
        if (!path.empty() && !isThere(path) && std::ranges::count(missing, path) == 0) {
            missing.push_back(path);
        }
    });
    return missing;
}

void Project::relocate(const fs::path& from, const fs::path& to)
{
    fs::path oldRoot = from;
    fs::path newRoot = to;
    do {
        oldRoot = oldRoot.parent_path();
        newRoot = newRoot.parent_path();
    } while (oldRoot.has_filename() && oldRoot.filename() == newRoot.filename());
    forEachPath([&](fs::path& path) {
        const fs::path alike = (newRoot / path.lexically_relative(oldRoot)).lexically_normal();
        if (path == from) {
            path = to;
        } else if (!isThere(path) && isThere(alike)) {
            path = alike;
        }
    });
}

std::vector<std::string> Project::namedCode() const
{
    std::set<std::string> code;
    const auto add = [&](const Setup& named) {
        for (const std::string& text :
             {named.source, named.opening.architecture, named.recipe.data.metric}) {
            if (toLower(text).find(".py:") != std::string::npos) {
                code.insert(text);
            }
        }
    };
    if (setup) {
        add(*setup);
    }
    std::ranges::for_each(otherModels, add);
    for (const Run& run : runs) {
        add(run.setup);
    }
    return {code.begin(), code.end()};
}

std::string Run::commandLine() const
{
    std::string line = "bitpress-cli compress " + shellWord(setup.source);
    const auto option = [&](const std::string& key, const std::string& value) {
        line += value.empty() ? "" : " --" + key + "=" + shellWord(value);
    };
    const auto flag = [&](const std::string& key, bool set) { line += set ? " --" + key : ""; };
    option("architecture", setup.opening.architecture);
    option("weights", setup.opening.weights);
    flag("allow-unexpected", setup.opening.allowUnexpected);
    flag("trust-code", setup.opening.trustCode);
    option("calibration", setup.samples.calibration.string());
    option("evaluation", setup.samples.evaluation.string());
    option("images", setup.recipe.data.images);
    option("metric", setup.recipe.data.metric);
    flag("hold-out", setup.samples.holdOut);
    option("format", setup.backend->info().name);
    option("threads", threads > 0 ? std::to_string(threads) : "");
    option("control-rate",
           options.controlRate ? formatSignificant(*options.controlRate, 9) : Figure());
    option("device", options.device ? options.device->address : "");
    flag("send-samples", options.device && options.device->takesSamples);
    flag("keep-samples", options.keepSamples);
    flag("no-compile", !options.compile);
    option("output", options.destination.folder.string() + "-again");
    option("recipe",
           exportedRecipeOf(*this).toJson().dump(-1, ' ', false, Json::error_handler_t::replace));
    return line;
}

Message describe(Run::State state)
{
    switch (state) {
    case Run::State::Waiting:
        return msg("waiting");
    case Run::State::Queued:
        return msg("queued");
    case Run::State::Running:
        return msg("running");
    case Run::State::Done:
        return msg("finished");
    case Run::State::Failed:
        return msg("failed");
    case Run::State::Stopped:
        break;
    }
    return msg("stopped");
}

} // namespace bitpress
