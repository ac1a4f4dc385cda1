#pragma once

#include "engine/checkpoint/checkpoint.h"
#include "engine/export/destination.h"
#include "engine/export/probe.h"
#include "engine/export/report.h"
#include "engine/formats/manifest.h"

namespace bitpress {

/// A bundle under construction, in a hidden folder beside its destination. It appears whole when
/// it is published, and leaves nothing behind otherwise.
class BundleWriter {
public:
    /// The plan must outlive it.
    BundleWriter(const Destination& destination, const Plan& plan);

    /// Where to write the model.
    fs::path artifact() const;

    struct Contents {
        const Checkpoint& checkpoint;
        /// Its card says how the samples were really prepared.
        const InputSpec& inputSpec;
        const Probe& probe;
        const Report& report;
    };
    void publish(const Contents& contents, const Job& job);
    /// Moves only the files written so far, into the folder that the bundle was staged in.
    void publishInPlace();

private:
    Destination m_destination;
    const Plan& m_plan;
    ScratchFolder m_staging;
};

/// The files that are missing or differ from the manifest's digests.
std::vector<std::string> alteredFiles(const fs::path& folder, const Manifest& manifest,
                                      const Job& job);

/// Throws an input error unless the plan's model files can be added to the model's own folder.
void requireRoomInPlace(const Checkpoint& checkpoint, const Plan& plan, bool overwrite);

} // namespace bitpress
