#include "engine/formats/action_key.h"

#include "engine/formats/json_fields.h"

#include <algorithm>
#include <limits>

namespace bitpress {
namespace {

const Choices<ActionKey::Gripper> grippers{{"none", ActionKey::Gripper::None},
                                           {"zero_one", ActionKey::Gripper::ZeroOne},
                                           {"minus_one_one", ActionKey::Gripper::MinusOneOne}};

} // namespace

ActionKey ActionKey::fromJson(const Json& json, const std::string& where)
{
    const JsonFields fields(json, where,
                            {"name", "dimensions", "scale", "offset", "threshold", "gripper"});
    ActionKey key{fields.text("name").value_or(""), fields.texts("dimensions")};
    if (!fields.numbers("scale").empty()) {
        key.scale = fields.numbers("scale");
    }
    if (!fields.numbers("offset").empty()) {
        key.offset = fields.numbers("offset");
    }
    if (std::ranges::count(key.scale, 0.0) > 0) {
        throw fields.wrongValue("scale", msg("numbers other than zero"));
    }
    key.threshold = fields.number("threshold", 0, std::numeric_limits<float>::max()).value_or(0);
    key.gripper = fields.choice("gripper", grippers).value_or(key.gripper);
    return key;
}

Json ActionKey::toJson() const
{
    return {{"name", name},           {"dimensions", dimensions},
            {"scale", scale},         {"offset", offset},
            {"threshold", threshold}, {"gripper", choiceName(grippers, gripper)}};
}

} // namespace bitpress
