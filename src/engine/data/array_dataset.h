#pragma once

#include "engine/data/dataset.h"

namespace bitpress {

bool hasSampleAxis(const Tensor& array, const InputPort& port);
/// The array's shape without the axis of samples, if the port has none.
Shape shapeFor(const InputPort& port, const Tensor& array);

/// A dataset of one array per input, with samples along the first axis. Mapped arrays stay on disk.
/// An input without a batch axis gets the whole array, or one entry of it if it has a further axis.
class ArrayDataset : public Dataset {
public:
    ArrayDataset(const fs::path& path, std::vector<InputPort> ports, std::vector<Tensor> arrays,
                 Labels labels, std::vector<Tensor> actions = {});

    int64_t size() const override { return m_size; }
    std::vector<Tensor> load(int64_t index) const override;
    std::vector<Tensor> demonstrationOf(int64_t index) const override;
    std::string nameOf(int64_t index) const override;
    FileStamp stampOf(int64_t) const override { return m_stamp; }

private:
    fs::path m_path;
    FileStamp m_stamp;
    std::vector<InputPort> m_ports;
    std::vector<Tensor> m_arrays;
    std::vector<Tensor> m_actions;
    int64_t m_size = 1;
};

} // namespace bitpress
