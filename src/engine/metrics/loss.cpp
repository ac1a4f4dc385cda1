#include "engine/metrics/loss.h"

#include "engine/core/text.h"

namespace bitpress {

const Choices<Measure>& measures()
{
    static const Choices<Measure> all{{"top1", Measure::Top1},
                                      {"accuracy", Measure::Accuracy},
                                      {"perplexity", Measure::Perplexity},
                                      {"action_error", Measure::ActionError},
                                      {"estimated_accuracy", Measure::EstimatedAccuracy},
                                      {"embedding_error", Measure::EmbeddingError},
                                      {"output_error", Measure::OutputError}};
    return all;
}

Message describe(Measure measure)
{
    switch (measure) {
    case Measure::Top1:
        return msg("points of top-1 lost");
    case Measure::Accuracy:
        return msg("points of accuracy lost");
    case Measure::Perplexity:
        return msg("percent more perplexity");
    case Measure::ActionError:
        return msg("percent more action error");
    case Measure::EstimatedAccuracy:
        return msg("points of accuracy lost (estimated)");
    case Measure::EmbeddingError:
        return msg("points of embedding error");
    case Measure::OutputError:
        return msg("points of output error");
    }
    return {};
}

Message Loss::text() const
{
    return msg("%1 (%2 to %3) %4")
        .with(formatFixed(amount.value, 2), formatFixed(amount.low, 2), formatFixed(amount.high, 2),
              describe(measure));
}

} // namespace bitpress
