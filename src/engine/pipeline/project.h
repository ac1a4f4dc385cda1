#pragma once

#include "engine/pipeline/compress.h"

namespace bitpress {

/// All the inputs that determine an exported model file.
struct Setup {
    /// In the form of `Source::text`.
    std::string source;
    OpenOptions opening;
    SampleChoice samples;
    Recipe recipe;
    const Backend* backend = defaultBackend();

    bool hasSameModel(const Setup& other) const;
    bool operator==(const Setup&) const = default;
};

/// One export, planned or done.
struct Run {
    /// A `Queued` run starts automatically in turn; a `Waiting` one only when the user starts it.
    enum class State { Waiting, Queued, Running, Done, Failed, Stopped };

    std::string name;
    Setup setup;
    ExportOptions options;
    /// Recorded because the thread count changes float sums, and so a few bits of the file.
    int threads = 0;
    State state = State::Waiting;
    std::optional<Report> report;
    Message failure;

    /// A POSIX shell command that writes the same model file, into a folder beside this run's.
    std::string commandLine() const;
};

Message describe(Run::State state);

/// Models with their samples and recipes, and every run so far.
struct Project {
    static constexpr const char* ending = ".bitpress";

    /// Nothing until a model is open.
    std::optional<Setup> setup;
    std::vector<Run> runs;
    /// The models that are not open, as they were left.
    std::vector<Setup> otherModels;

    /// Makes `next` the open model. The one before stays, if it has runs or samples.
    void turnTo(const Setup& next);
    /// Null unless that model is among `otherModels`.
    const Setup* otherModel(const Setup& like) const;

    /// A project file is untrusted, so it cannot store consent to run code or to overwrite a
    /// bundle, and no run is queued on loading.
    static Project load(const fs::path& file);
    /// The old file stays whole if this fails.
    void save(const fs::path& file) const;

    /// Visits the path of every model, code file, sample source and bundle.
    void forEachPath(const std::function<void(fs::path&)>& visit);
    /// The models, samples and finished bundles that are not where they were.
    std::vector<fs::path> missingFiles() const;
    /// Replaces `from` with `to`, and also relinks other missing files that moved the same way.
    void relocate(const fs::path& from, const fs::path& to);
    /// The Python files that opening its models would run.
    std::vector<std::string> namedCode() const;
};

} // namespace bitpress
