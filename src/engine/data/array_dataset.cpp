#include "engine/data/array_dataset.h"

namespace bitpress {

bool hasSampleAxis(const Tensor& array, const InputPort& port)
{
    return port.batched || array.rank() == std::ssize(port.axes) + 1;
}

Shape shapeFor(const InputPort& port, const Tensor& array)
{
    const bool dropsFirst = !port.batched && hasSampleAxis(array, port);
    return {array.shape().begin() + (dropsFirst ? 1 : 0), array.shape().end()};
}

ArrayDataset::ArrayDataset(const fs::path& path, std::vector<InputPort> ports,
                           std::vector<Tensor> arrays, Labels labels, std::vector<Tensor> actions)
    : Dataset(std::move(labels)), m_path(fs::canonical(path)), m_stamp(FileStamp::of(path)),
      m_ports(std::move(ports)), m_arrays(std::move(arrays)), m_actions(std::move(actions))
{
    for (size_t i = 0; i < m_ports.size(); ++i) {
        m_size = hasSampleAxis(m_arrays.at(i), m_ports[i]) ? m_arrays[i].shape()[0] : m_size;
    }
}

std::vector<Tensor> ArrayDataset::load(int64_t index) const
{
    requireUnchanged(m_path, m_stamp);
    std::vector<Tensor> inputs;
    for (size_t i = 0; i < m_ports.size(); ++i) {
        const Tensor stored =
            hasSampleAxis(m_arrays[i], m_ports[i]) ? m_arrays[i].rows(index, 1) : m_arrays[i];
        inputs.push_back(
            stored.clone().as(m_ports[i].dtype).reshaped(shapeFor(m_ports[i], stored)));
        m_arrays[i].storage().release(); // keeps memory flat, however many samples there are
    }
    return inputs;
}

std::vector<Tensor> ArrayDataset::demonstrationOf(int64_t index) const
{
    std::vector<Tensor> actions;
    actions.reserve(m_actions.size());
    for (const Tensor& all : m_actions) {
        actions.push_back(all.count() > 0 ? all.rows(index, 1).clone().as(DType::Float32) : all);
    }
    return actions;
}

std::string ArrayDataset::nameOf(int64_t index) const
{
    return m_path.string() + "[" + std::to_string(index) + "]";
}

} // namespace bitpress
