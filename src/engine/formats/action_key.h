#pragma once

#include "engine/core/json.h"

#include <string>
#include <vector>

namespace bitpress {

/// How one of a policy's outputs becomes what the robot does.
struct ActionKey {
    /// What a binary gripper is sent: the higher value if the output is above zero.
    enum class Gripper { None, ZeroOne, MinusOneOne };

    std::string name;
    /// Their names; may be empty.
    std::vector<std::string> dimensions;
    /// An action is (output - offset) / scale. Each has one value, or repeats along the last axes.
    std::vector<double> scale{1};
    std::vector<double> offset{0};
    /// An action whose length is below it becomes zero.
    double threshold = 0;
    Gripper gripper = Gripper::None;

    /// `where` names it in errors.
    static ActionKey fromJson(const Json& json, const std::string& where);
    Json toJson() const;
};

} // namespace bitpress
