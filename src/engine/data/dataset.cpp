#include "engine/data/dataset.h"

#include "engine/core/error.h"
#include "engine/data/sources.h"

#include <map>

namespace bitpress {

std::shared_ptr<const Dataset> openDataset(const fs::path& path, const Consumer& consumer,
                                           const Job& job)
{
    // By file ending; "/" stands for a folder.
    static const std::map<std::string, decltype(&openNpz)> sources{
        {"/", openImageFolder},  {".csv", openImageList}, {".tsv", openImageList},
        {".txt", openImageList}, {".npz", openNpz},
    };
    requireExists(path);
    const auto source = sources.find(fs::is_directory(path) ? "/" : extensionOf(path));
    if (source == sources.end()) {
        throw inputError(msg("%1 is not a kind of samples that Bitpress reads.").with(path),
                         msg("Give a folder of images, a CSV of image files and labels, or an "
                             ".npz file."));
    }
    job.begin(msg("Opening %1").with(path.filename()));
    std::shared_ptr<const Dataset> dataset = source->second(path, consumer, job);
    if (dataset->size() == 0) {
        throw inputError(msg("%1 holds no samples.").with(path),
                         msg("Give JPEG, PNG or WebP images, or arrays with at least one row."));
    }
    return dataset;
}

void requireShapeFits(const Shape& shape, const InputPort& port, const std::string& where)
{
    bool fits = shape.size() == port.axes.size();
    for (size_t i = port.batched ? 1 : 0; fits && i < shape.size(); ++i) {
        const Axis& axis = port.axes[i];
        fits = shape[i] >= axis.min && shape[i] <= axis.max;
        if (!fits && !axis.isFixed()) {
            throw inputError(
                msg("%1 has the shape %2, but the model takes %3 to %4 along axis %5 of \"%6\".")
                    .with(where, formatShape(shape), axis.min, axis.max, i, port.name),
                msg("Resize the samples, or export the model with a wider range."));
        }
    }
    if (fits) {
        return;
    }
    const bool channelsLast = shape.size() == 4 && port.axes.size() == 4 &&
                              port.axes[1].isFixed() && shape[3] == port.axes[1].min;
    throw inputError(msg("%1 has the shape %2, but the model's input \"%3\" takes %4.")
                         .with(where, formatShape(shape), port.name, port.shapeText()),
                     channelsLast ? msg("Put the channels first, with transpose(0, 3, 1, 2).")
                                  : msg("Save the samples in that shape, where N counts them."));
}

} // namespace bitpress
