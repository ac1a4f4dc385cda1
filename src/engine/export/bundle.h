#pragma once

#include "engine/checkpoint/checkpoint.h"
#include "engine/export/destination.h"
#include "engine/export/probe.h"
#include "engine/export/report.h"
#include "engine/formats/manifest.h"

namespace bitpress {

/// A bundle under construction, in a hidden folder beside its destination. The bundle appears only
/// when published; an unpublished one leaves nothing behind.
class BundleWriter {
public:
    /// `plan` must outlive the writer.
    BundleWriter(const Destination& destination, const Plan& plan);

    /// Where to write the model.
    fs::path artifact() const;

    struct Contents {
        const Checkpoint& checkpoint;
        /// Its model card records the preprocessing that was actually applied to the samples.
        const InputSpec& inputSpec;
        const Probe& probe;
        const Report& report;
        /// The written file's, if it generates; else null.
        const Decoder* decoder;
    };
    void publish(const Contents& contents, const Job& job);
    /// Moves the files written so far into the staging folder's parent, without making a bundle.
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
