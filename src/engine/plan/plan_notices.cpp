#include "engine/plan/plan_notices.h"

#include "engine/core/text.h"

#include <algorithm>

namespace bitpress {
namespace {

using enum Notice::Level;

/// Groups layers by message, so that each message gives one notice that lists its layers.
class Gatherer {
public:
    void add(Notice::Level level, const Message& wording, const PlannedLayer& planned)
    {
        auto& [notice, paths] = m_groups[wording.text()];
        notice = {level, wording};
        // A bare parameter, such as a position table, is better known by its own name.
        const bool isBare = planned.layer.kind == LayerKind::Other;
        const std::string path = isBare ? planned.weightName : displayPath(planned.name);
        if (std::ranges::find(paths, path) == paths.end()) {
            paths.push_back(path);
        }
    }

    std::vector<Notice> notices() const
    {
        std::vector<Notice> all;
        all.reserve(m_groups.size());
        for (const auto& [text, group] : m_groups) {
            all.push_back(
                {group.first.level, msg("%1: %2.").with(group.first.text, joinSome(group.second))});
        }
        return all;
    }

private:
    std::map<std::string, std::pair<Notice, std::vector<std::string>>> m_groups;
};

} // namespace

std::vector<Notice> noticesOf(const Plan& plan)
{
    Gatherer gatherer;
    for (const PlannedLayer& planned : plan.layers) {
        if (planned.treatment == Treatment::Skipped) {
            gatherer.add(Warning, msg("Left in float, because %1").with(planned.reason), planned);
        } else if (planned.raised) {
            gatherer.add(Note, msg("Raised to %1").with(describe(planned.scheme)), planned);
        } else if (planned.treatment == Treatment::Compressed && !planned.reason.empty()) {
            const bool isPlainer = planned.scheme != plan.targetOf(planned)->scheme;
            gatherer.add(isPlainer ? Warning : Note,
                         msg("Given %1, because %2").with(describe(planned.scheme), planned.reason),
                         planned);
        }
        const bool lacksKernel = planned.treatment == Treatment::Compressed &&
                                 planned.layer.kind != LayerKind::Embedding &&
                                 !plan.runsOnInt8Kernel(planned);
        if (const auto speed =
                lacksKernel ? plan.backend->speedNotice(planned, plan) : std::nullopt) {
            gatherer.add(speed->level, speed->text, planned);
        }
        if (planned.pruning.zeroes) {
            gatherer.add(Warning, msg("Pruned to zeros, which save neither bytes nor time"),
                         planned);
        } else if (!planned.pruning.removes && !planned.pruning.description.empty()) {
            gatherer.add(Note, msg("Not pruned, for reasons given with each layer"), planned);
        }
    }
    std::vector<Notice> notices = gatherer.notices();
    std::ranges::copy(plan.backend->notices(plan), std::back_inserter(notices));
    return notices;
}

} // namespace bitpress
