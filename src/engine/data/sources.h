#pragma once

// One function for each kind of source; dataset.cpp chooses among them.

#include "engine/data/dataset.h"

namespace bitpress {

struct SourceRequest {
    const fs::path& path;
    const InputSpec& inputSpec;
    const Job& job;
    SourceLayout& layout;
};

std::unique_ptr<Dataset> openImageFolder(const SourceRequest& request);
std::unique_ptr<Dataset> openImageList(const SourceRequest& request);
std::unique_ptr<Dataset> openCoco(const SourceRequest& request);
/// Reads the text files that hold the boxes of `photos`. Null if there are none.
std::unique_ptr<Dataset> openYoloFolder(const SourceRequest& request,
                                        const std::vector<fs::path>& photos);
std::unique_ptr<Dataset> openClipFolder(const SourceRequest& request);
std::unique_ptr<Dataset> openClipList(const SourceRequest& request);
std::unique_ptr<Dataset> openQuestions(const SourceRequest& request);
std::unique_ptr<Dataset> openTexts(const SourceRequest& request);
std::unique_ptr<Dataset> openVectorTable(const SourceRequest& request);
std::unique_ptr<Dataset> openArrays(const SourceRequest& request);
/// Joins the array files in a folder, whose samples may differ in size. Null if it has none.
std::unique_ptr<Dataset> openArrayFolder(const SourceRequest& request);

/// Throws unless samples of this shape, batch axis included, fit the port. The batch axis may
/// have any length. `where` names the samples.
void requireShapeFits(const Shape& shape, const InputPort& port, const std::string& where);

/// "x [N, 3, 224, 224], state [N, 7]"
std::string describeInputs(const Signature& signature);

} // namespace bitpress
