#pragma once

#include "engine/core/files.h"
#include "engine/learning/student.h"

namespace bitpress {

/// Keeps a training's state in the cache folder, so that it outlasts a stop or a crash. Only the
/// few newest files are kept. The state holds weights, and no samples.
class ProgressFile {
public:
    using Parts = std::map<std::string, Student::Snapshot>;

    /// `fingerprint` covers all that the training depends on.
    explicit ProgressFile(const std::string& fingerprint);

    /// Empty if there is no file. A damaged one is left out, with a note.
    Parts read(const Job& job) const;
    /// Replaces the file atomically. A failure is a warning, since the training can go on.
    void write(const Parts& parts, const Job& job) const;

private:
    fs::path m_path;
};

} // namespace bitpress
