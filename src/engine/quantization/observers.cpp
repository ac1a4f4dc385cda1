#include "engine/quantization/observers.h"

#include "engine/quantization/int8.h"

#include <algorithm>

namespace bitpress {
namespace {

Range includingZero(double low, double high)
{
    return {std::min(low, 0.0), std::max(high, 0.0)};
}

/// Sums of the errors' magnitudes, each raised to a power.
struct Errors {
    double clipping = 0;
    double total = 0;
};

/// `power` is 2 or 3.
Errors errorsOf(const std::vector<Histogram::Bin>& bins, Range range, int power)
{
    const auto raised = [power](double error) {
        return error * error * (power == 3 ? std::abs(error) : 1);
    };
    const double step = (range.high - range.low) / maxActivationCode;
    const double rounding = raised(step / 2) / (power + 1); // the mean for a uniform error
    Errors errors;
    for (const Histogram::Bin& bin : bins) {
        const double value = bin.centre();
        const double clipping = raised(value - std::clamp(value, range.low, range.high));
        errors.clipping += bin.count * clipping;
        // A value far smaller than a step rounds to zero, and loses no more than itself.
        errors.total += bin.count * (clipping + std::min(raised(value), rounding));
    }
    return errors;
}

/// Minimizes the error by shrinking each end in turn, twice, since the two ends interact.
Range leastErrorRange(const Histogram& values, int power)
{
    constexpr double shrinkage = 0.97;
    constexpr int tries = 150; // down to 1% of the extreme
    const std::vector<Histogram::Bin> bins = values.bins();
    const Range widest = includingZero(values.min(), values.max());
    Range best = widest;
    double leastError = errorsOf(bins, best, power).total;
    for (const auto end : {&Range::high, &Range::low, &Range::high, &Range::low}) {
        Range range = best;
        range.*end = widest.*end;
        for (int i = 0; i < tries && range.*end != 0; ++i, range.*end *= shrinkage) {
            const Errors errors = errorsOf(bins, range, power);
            if (errors.clipping > leastError) {
                break; // a narrower range only clips more
            }
            if (errors.total < leastError) {
                leastError = errors.total;
                best = range;
            }
        }
    }
    return best;
}

} // namespace

Range chooseRange(const Histogram& values, const Observer& observer)
{
    if (observer.method != Observer::Method::MinMax &&
        observer.method != Observer::Method::Percentile) {
        return leastErrorRange(values, observer.method == Observer::Method::Mse ? 2 : 3);
    }
    if (observer.method == Observer::Method::Percentile) {
        const double share = observer.percentile / 100;
        const Range range = includingZero(values.quantile(1 - share), values.quantile(share));
        if (range.high > range.low) { // a very sparse activation would otherwise vanish
            return range;
        }
    }
    return includingZero(values.min(), values.max());
}

} // namespace bitpress
