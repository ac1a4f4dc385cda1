#pragma once

#include "engine/pipeline/compress.h"

namespace bitpress {

/// Everything that decides a model file.
struct Setup {
    /// As `Source::text`.
    std::string source;
    OpenOptions opening;
    SampleChoice samples;
    Recipe recipe;
    const Backend* backend = defaultBackend();

    bool operator==(const Setup&) const = default;
};

/// One export, planned or done.
struct Run {
    /// A queued run starts when its turn comes, and a waiting one only when it is told to.
    enum class State { Waiting, Queued, Running, Done, Failed, Stopped };

    std::string name;
    Setup setup;
    ExportOptions options;
    /// Float sums depend on it, and so do a few of the file's bits.
    int threads = 0;
    State state = State::Waiting;
    std::optional<Report> report;
    Message failure;

    /// For a POSIX shell. It writes the same model file, into a folder beside this run's.
    std::string commandLine() const;
};

Message describe(Run::State state);

/// A model with its samples and recipe, and every run so far.
struct Project {
    static constexpr const char* ending = ".bitpress";

    /// Nothing until a model is open.
    std::optional<Setup> setup;
    std::vector<Run> runs;

    /// Neither consent to run code nor leave to replace a bundle is stored, and no run is queued
    /// on loading: a project may come from a stranger.
    static Project load(const fs::path& file);
    /// The old file stays whole if this fails.
    void save(const fs::path& file) const;

    /// Of its models, code, samples and bundles.
    void forEachPath(const std::function<void(fs::path&)>& visit);
    /// The models, samples and finished bundles that are not where they were.
    std::vector<fs::path> missingFiles() const;
    /// Other missing files follow, if they are found after the same move.
    void relocate(const fs::path& from, const fs::path& to);
    /// The Python files that opening its models would run.
    std::vector<std::string> namedCode() const;
};

} // namespace bitpress
