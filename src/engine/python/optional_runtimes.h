#pragma once

#include "engine/python/bridge.h"

namespace bitpress {

/// A runtime that only one format needs. It is installed on demand, into an environment of its own
/// in Bitpress's data folder.
struct OptionalRuntime {
    /// Names its folder, its `Ability` and its command, "install-ID".
    std::string id;
    std::string title;
    /// With its dot.
    std::string extension;
    /// On the disk, roughly.
    double gigabytes = 0;
    /// The arguments of "pip install".
    std::vector<std::string> packages;
    /// Further packages from conda-forge.
    std::vector<std::string> programs;

    bool isInstalled() const;
    /// Uses pip's configured package index. Returns the environment's folder.
    fs::path install(const Job& job) const;
    /// A bridge to the chosen Python if that finds the runtime, else to the own environment. A
    /// thread reuses its bridge while it holds one. Throws, with advice, if neither has it.
    std::shared_ptr<Bridge> bridge(const Job& job) const;

    static const OptionalRuntime& executorch();
    static const OptionalRuntime& openVino();
    static const OptionalRuntime& llamaCpp();
    static std::vector<const OptionalRuntime*> all();
};

} // namespace bitpress
