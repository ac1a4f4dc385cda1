#pragma once

// What no real file comes near. docs/safety.md lists these.

#include "engine/core/error.h"

#include <cstdint>
#include <string>

namespace bitpress {

enum class Limit {
    /// Levels of JSON, YAML, pickled containers, ONNX subgraphs or module paths.
    Nesting,
    /// Of a JSON document or a pickle.
    DescriptionBytes,
    /// Of YAML, and of a .npy file's header.
    ShortDescriptionBytes,
    /// The format's own limit.
    SafetensorsHeader,
    YamlValues,
    PickledValues,
    /// Of a tensor, a module or a Python class.
    NameLength,
    Nodes,
    /// Tensors in a file, or entries in an archive.
    Entries,
    Axes,
    /// Different keys in a file of JSON samples.
    Fields,
    Pixels,
};

bool isBeyond(Limit limit, int64_t amount);
/// An input error that names `where` and the limit.
Error beyond(Limit limit, const std::string& where);
void requireWithin(Limit limit, int64_t amount, const std::string& where);

/// For what is stored in fewer bytes than it takes: deflated entries, and views that repeat values.
void requireModestGrowth(int64_t storedBytes, int64_t bytes, const std::string& where);

/// A dotted name's length and depth.
void requireModestName(const std::string& name, const std::string& where);

} // namespace bitpress
