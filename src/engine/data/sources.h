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

/// Whether the model's task uses labels. If not, warns that the labels are ignored.
bool takesLabels(const SourceRequest& request);

} // namespace bitpress
