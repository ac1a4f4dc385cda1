// The project file's format is described in docs/projects.md.

#include "engine/formats/json_fields.h"
#include "engine/pipeline/bundles.h"
#include "engine/pipeline/project.h"

namespace bitpress {
namespace {

constexpr const char* versionKey = "bitpress_project_version";
constexpr int formatVersion = 1;

const Choices<Run::State> states{
    {"waiting", Run::State::Waiting}, {"waiting", Run::State::Queued},
    {"running", Run::State::Running}, {"finished", Run::State::Done},
    {"failed", Run::State::Failed},   {"stopped", Run::State::Stopped}};

Json setupJson(const Setup& setup)
{
    return {{"model", setup.source},
            {"architecture", setup.opening.architecture},
            {"weights", setup.opening.weights},
            {"allow_unexpected", setup.opening.allowUnexpected},
            {"calibration", setup.samples.calibration.string()},
            {"evaluation", setup.samples.evaluation.string()},
            {"hold_out", setup.samples.holdOut},
            {"recipe", setup.recipe.toJson()},
            {"format", setup.backend->info().name}};
}

const Json& required(const JsonFields& fields, const std::string& key)
{
    const Json* value = fields.find(key);
    if (value == nullptr) {
        throw inputError(msg("%1 is missing.").with(fields.where(key)),
                         msg("Put it back, or open a copy of the project that has it."));
    }
    return *value;
}

Setup readSetup(const Json& json, const std::string& where)
{
    const JsonFields fields(json, where,
                            {"model", "architecture", "weights", "allow_unexpected", "calibration",
                             "evaluation", "hold_out", "recipe", "format"});
    required(fields, "model");
    return {*fields.text("model"),
            OpenOptions{fields.text("architecture").value_or(""),
                        fields.text("weights").value_or(""),
                        fields.flag("allow_unexpected").value_or(false)},
            SampleChoice{fields.text("calibration").value_or(""),
                         fields.text("evaluation").value_or(""),
                         fields.flag("hold_out").value_or(true)},
            Recipe::fromJson(required(fields, "recipe"), fields.where("recipe")),
            fields.choice("format", backends()).value_or(defaultBackend())};
}

Json runJson(const Run& run)
{
    const ExportOptions& options = run.options;
    return {{"name", run.name},
            {"setup", setupJson(run.setup)},
            {"bundle", options.destination.folder.string()},
            {"keep_samples", options.keepSamples},
            {"compile", options.compile},
            {"in_place", options.inPlace},
            {"control_rate_hz", options.controlRate ? Json(*options.controlRate) : Json()},
            {"device", options.device ? Json(options.device->address) : Json()},
            {"threads", run.threads},
            {"state", choiceName(states, run.state)},
            {"report", run.report ? run.report->toJson() : Json()},
            {"failure", run.failure.text()}};
}

Run readRun(const Json& json, const std::string& where)
{
    const JsonFields fields(json, where,
                            {"name", "setup", "bundle", "keep_samples", "compile", "in_place",
                             "control_rate_hz", "device", "threads", "state", "report", "failure"});
    required(fields, "bundle");
    const Json* report = fields.find("report");
    std::optional<Device> device; // consent to send samples is never read from a file
    if (const std::optional<std::string> address = fields.text("device")) {
        device = Device::parse(*address);
    }
    return {fields.text("name").value_or(""),
            readSetup(required(fields, "setup"), fields.where("setup")),
            ExportOptions{
                Destination{*fields.text("bundle")}, fields.flag("keep_samples").value_or(false),
                fields.flag("compile").value_or(true), fields.flag("in_place").value_or(false),
                fields.number("control_rate_hz", 0, 1e6), device},
            static_cast<int>(fields.integer("threads", 0, 1024).value_or(0)),
            fields.choice("state", states).value_or(Run::State::Waiting),
            report != nullptr ? std::optional(Report::fromJson(*report, fields.where("report")))
                              : std::nullopt,
            Message::verbatim(fields.text("failure").value_or(""))};
}

/// Normalizes a path, so that saving and loading again changes nothing.
fs::path tidied(const fs::path& path)
{
    const fs::path normal = path.lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

/// Marks a run that was saved as running as stopped, or as done if its bundle was published.
void settleInterrupted(Run& run)
{
    run.state = Run::State::Stopped;
    const fs::path& folder = run.options.destination.folder;
    try {
        if (Manifest::existsIn(folder) &&
            Recipe::load(folder / bundle::recipeFile).follows(run.setup.recipe)) {
            run.report = openBundle(folder).report;
            run.state = Run::State::Done;
        }
    } catch (const Error& error) {
        run.failure = error.cause();
    }
}

} // namespace

void Project::save(const fs::path& file) const
{
    const fs::path folder = fs::absolute(file).lexically_normal().parent_path();
    Json json{
        {versionKey, formatVersion}, {"runs", Json::array()}, {"absolute_paths", Json::object()}};
    Project portable = *this;
    portable.forEachPath([&](fs::path& path) {
        const fs::path whole = fs::absolute(path).lexically_normal();
        const fs::path relative = whole.lexically_relative(folder);
        // Store a relative path only if it shares its top-level folder with the project file.
        const bool near =
            *(whole / "x").relative_path().begin() == *(folder / "x").relative_path().begin();
        path = near && !relative.empty() ? "." / relative : whole;
        if (path != whole) {
            json["absolute_paths"][path.string()] = whole.string();
        }
    });
    json["setup"] = portable.setup ? setupJson(*portable.setup) : Json();
    for (const Setup& other : portable.otherModels) {
        json["other_models"].push_back(setupJson(other));
    }
    for (const Run& run : portable.runs) {
        json["runs"].push_back(runJson(run));
    }
    replaceFile(file, prettyJson(json));
}

Project Project::load(const fs::path& file)
{
    const Json json = readJsonFile(file);
    const std::string where = file.string();
    requireFormatVersion(json, versionKey, formatVersion, where);
    const JsonFields fields(json, where,
                            {versionKey, "setup", "other_models", "runs", "absolute_paths"});
    required(fields, versionKey);
    Project project;
    if (const Json* setup = fields.find("setup")) {
        project.setup = readSetup(*setup, fields.where("setup"));
    }
    if (const Json* others = fields.find("other_models")) {
        for (const Json& other : *others) {
            project.otherModels.push_back(readSetup(other, fields.where("other_models")));
        }
    }
    if (const Json* runs = fields.find("runs")) {
        for (const Json& run : *runs) {
            project.runs.push_back(
                readRun(run, fields.where("runs[" + std::to_string(project.runs.size()) + "]")));
        }
    }

    const Json* absolute = fields.find("absolute_paths");
    project.forEachPath([&](fs::path& path) {
        const Json noted = absolute != nullptr && absolute->contains(path.string())
                               ? absolute->at(path.string())
                               : Json();
        const fs::path before = noted.is_string() ? tidied(noted.get<std::string>()) : fs::path();
        path = tidied(fs::absolute(file).parent_path() / path);
        if (std::error_code ignored;
            !fs::exists(path, ignored) && before.is_absolute() && fs::exists(before, ignored)) {
            path = before; // the project file moved without this file
        }
    });
    for (Run& run : project.runs) {
        if (run.state == Run::State::Running) {
            settleInterrupted(run);
        }
    }
    return project;
}

} // namespace bitpress
