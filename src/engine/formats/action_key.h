#pragma once

#include "engine/core/json.h"

#include <string>
#include <vector>

namespace bitpress {

/// How one of a policy's outputs is postprocessed into a robot action.
struct ActionKey {
    /// A binary gripper's two commands: 1 if the value is above zero, else 0 or -1.
    enum class Gripper { None, ZeroOne, MinusOneOne };

    std::string name;
    /// The names of the action's dimensions; may be empty.
    std::vector<std::string> dimensions;
    /// action = (output - offset) / scale. Both are scalars, or broadcast over the leading axes.
    std::vector<double> scale{1};
    std::vector<double> offset{0};
    /// An action whose L2 norm is below this threshold becomes zero.
    double threshold = 0;
    Gripper gripper = Gripper::None;

    /// `where` names the object in errors.
    static ActionKey fromJson(const Json& json, const std::string& where);
    Json toJson() const;
};

} // namespace bitpress
