#pragma once

// Size limits on untrusted input, far above those of any real file; see docs/safety.md.

#include "engine/core/error.h"

#include <cstdint>
#include <string>

namespace bitpress {

enum class Limit {
    /// Levels of JSON, YAML, pickled containers, ONNX subgraphs or module paths.
    Nesting,
    /// Bytes of a JSON document or a pickle.
    DescriptionBytes,
    /// Bytes of a YAML file or a .npy header.
    ShortDescriptionBytes,
    /// Bytes of a safetensors header; the format sets this limit.
    SafetensorsHeader,
    YamlValues,
    PickledValues,
    /// Characters in the name of a tensor, a module or a Python class.
    NameLength,
    Nodes,
    /// Tensors in a file, or entries in an archive.
    Entries,
    Axes,
    /// Distinct keys in a file of JSON samples.
    Fields,
    Pixels,
};

bool isBeyond(Limit limit, int64_t amount);
/// An input error that names `where` and the limit.
Error beyond(Limit limit, const std::string& where);
void requireWithin(Limit limit, int64_t amount, const std::string& where);

/// Throws if data expands too much when unpacked: zip bombs, or tensor views that repeat values.
void checkExpansionRatio(int64_t storedBytes, int64_t bytes, const std::string& where);

/// Throws if a dotted name is too long or has too many segments.
void checkNameLimits(const std::string& name, const std::string& where);

} // namespace bitpress
