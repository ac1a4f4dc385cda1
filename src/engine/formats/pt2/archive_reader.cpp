#include "engine/core/files.h"
#include "engine/core/limits.h"
#include "engine/core/memory.h"
#include "engine/formats/damage.h"
#include "engine/formats/pt2/archive.h"
#include "engine/formats/pt2/consistency.h"
#include "engine/formats/pt2/graph_json.h"
#include "engine/formats/pt2/guards.h"
#include "engine/formats/pt2/inert_text.h"
#include "engine/formats/pt2/schema.h"
#include "engine/formats/zip.h"
#include "engine/graph/cache.h"

#include <nlohmann/json.hpp>

namespace bitpress {
namespace {

using namespace pt2;

Message exportAgain()
{
    return msg("Export the model again with torch.export.export and torch.export.save, in torch "
               "2.9 or newer.");
}

Shape fixedSizes(const std::vector<Symbolic>& sizes)
{
    Shape shape;
    for (const Symbolic& size : sizes) {
        shape.push_back(size.fixed().value_or(-1));
    }
    return shape;
}

std::optional<int64_t> readBound(const Json& json)
{
    return json.is_null() ? std::nullopt : std::optional(wholeNumberOf(json));
}

void labelPorts(Model& model, const Json& ports)
{
    model.inputLabels = ports.at("inputs");
    model.outputLabels = ports.at("outputs");
    model.axisLabels = ports.value("axes", model.axisLabels);
    if (ports.contains("pasts")) {
        markCache(model, ports.at("pasts"), ports.at("cuts"));
    }
}

class Reader {
public:
    Reader(const fs::path& path, const Job& job) : m_path(path), m_zip(path), m_job(job)
    {
        locateProgram();
    }

    Pt2Archive read()
    {
        Pt2Archive archive{readProgram()};
        const std::string extraFolder = m_root + "extra/";
        for (const std::string& name : m_zip.names()) {
            if (name.starts_with(extraFolder) && !name.ends_with('/')) {
                requireMemory(m_zip.sizeOf(name));
                archive.extraFiles[name.substr(extraFolder.size())] = m_zip.read(name).view();
            }
        }
        if (const auto stored = archive.extraFiles.extract(portsFile)) {
            const Json ports = parseStoredJson(stored.mapped(), m_path.string());
            labelPorts(archive.model, ports);
            if (ports.contains(encoderProgram)) {
                m_programName = encoderProgram;
                m_configs.clear();
                labelPorts(archive.encoder.emplace(readProgram()), ports[encoderProgram]);
            }
        }
        return archive;
    }

    int64_t countParameters() const
    {
        const Json config = readJson(std::string(weightsFolder.path) + m_programName +
                                     std::string(weightsFolder.configSuffix));
        std::map<std::string, int64_t> counts; // by storage and offset: ties count once
        for (const Json& entry : config.at("config")) {
            if (entry.at("is_param").get<bool>() && !entry.at("tensor_meta").is_null()) {
                const TensorInfo info = readTensorInfo(entry.at("tensor_meta"));
                counts[entry.at("path_name").get<std::string>() + " " +
                       std::to_string(info.offset.fixed().value_or(0))] =
                    countOf(fixedSizes(info.sizes));
            }
        }
        int64_t total = 0;
        for (const auto& [place, count] : counts) {
            if (count > std::numeric_limits<int64_t>::max() - total) {
                throw Malformed("a tensor has an impossible size");
            }
            total += count;
        }
        return total;
    }

    bool holdsPickles() const
    {
        const Json config = readJson(std::string(weightsFolder.path) + m_programName +
                                     std::string(weightsFolder.configSuffix));
        return std::ranges::any_of(
            config.at("config"), [](const Json& entry) { return entry.at("use_pickle") == true; });
    }

private:
    Model readProgram()
    {
        const Json program = readJson("models/" + m_programName + ".json");
        m_model.torchVersion = inertLabel(program.value("torch_version", "?"));
        if (program.at("schema_version").at("major") != schemaMajor) {
            throw inputError(msg("%1 was written by torch %2, in a format that Bitpress, built on "
                                 "torch %3, cannot read.")
                                 .with(m_path, m_model.torchVersion, libtorchVersion()),
                             msg("Export the model again with torch %1.").with(libtorchVersion()));
        }
        const Json& module = program.at("graph_module");
        m_model.graph = readGraph(module.at("graph"));
        readInputSpecs(module.at("signature").at("input_specs"));
        readOutputSpecs(module.at("signature").at("output_specs"));
        readCallGraph(module);
        for (const auto& [symbol, range] : program.at("range_constraints").items()) {
            m_model.sizeRanges[inertExpression(symbol)] = {readBound(range.at("min_val")),
                                                           readBound(range.at("max_val"))};
        }

        requireConsistent(m_model, m_path.string());
        m_model.guards = readGuards(program.value("guards_code", Json::array()), m_model);
        return std::exchange(m_model, {});
    }

    void locateProgram()
    {
        const std::vector<std::string> names = m_zip.names();
        const auto withEnding = [&](std::string_view ending) {
            return std::ranges::find_if(names, [&](const auto& n) { return n.ends_with(ending); });
        };
        if (const auto marker = withEnding("/archive_format"); marker != names.end()) {
            m_root = marker->substr(0, marker->rfind('/') + 1);
        } else if (withEnding("/constants.pkl") != names.end()) {
            throw refusalOfTorchScript(m_path);
        } else if (withEnding("/data.pkl") != names.end()) {
            throw inputError(msg("%1 was written by torch.save and holds no graph.").with(m_path),
                             msg("Give it the ending .pt, and open it with its architecture."));
        } else if (withEnding("serialized_exported_program.json") != names.end()) {
            throw olderLayout();
        }
        const std::string folder = m_root + "models/";
        for (const std::string& name : names) {
            if (name.starts_with(folder) && name.ends_with(".json") && m_programName != "model") {
                m_programName = fs::path(name).stem().string();
            }
        }
        if (m_programName.empty()) {
            throw inputError(msg("%1 holds no exported program.").with(m_path), exportAgain());
        }
        if (m_zip.contains(m_root + "data/weights/" + m_programName + ".pt")) {
            throw olderLayout();
        }
    }

    Error olderLayout() const
    {
        return inputError(msg("%1 has the layout of torch 2.8 or older, which pickles its weights; "
                              "Bitpress is built on torch %2.")
                              .with(m_path, libtorchVersion()),
                          exportAgain());
    }

    Json readJson(const std::string& name) const
    {
        requireWithin(Limit::DescriptionBytes, m_zip.sizeOf(m_root + name), m_path.string());
        return parseStoredJson(m_zip.read(m_root + name, m_job).view(), m_path.string());
    }

    const Storage& payload(const std::string& name)
    {
        auto [entry, isNew] = m_payloads.try_emplace(name);
        if (isNew) {
            Storage& bytes = entry->second = m_zip.read(m_root + name, m_job);
            // Kernels need aligned data, which an archive packed by another tool may not have.
            if (reinterpret_cast<std::uintptr_t>(bytes.data) % alignof(std::max_align_t) != 0) {
                const Storage unaligned = std::exchange(bytes, Storage::allocate(bytes.size));
                std::copy_n(unaligned.data, unaligned.size, bytes.data);
            }
        }
        return entry->second;
    }

    Tensor readTensor(const Weight& weight)
    {
        const PayloadFolder& folder = folderOf(weight.kind);
        const std::string prefix(folder.path);
        auto [config, isNew] = m_configs.try_emplace(prefix);
        if (isNew) {
            config->second = readJson(prefix + m_programName + std::string(folder.configSuffix));
        }
        const Json& entry = config->second.at("config").at(weight.name);
        if (entry.at("use_pickle").get<bool>()) {
            throw Unsupported("a pickled tensor subclass (" + weight.name + ")");
        }
        const TensorInfo info = readTensorInfo(entry.at("tensor_meta"));
        const TensorInfo& expected = m_model.graph.tensors.at(weight.value);
        if (info.dtype != expected.dtype || fixedSizes(info.sizes) != fixedSizes(expected.sizes)) {
            throw Malformed("the weight " + weight.name + " is not what the graph expects");
        }
        return {info.dtype, fixedSizes(info.sizes), fixedSizes(info.strides),
                info.offset.fixed().value_or(-1),
                payload(prefix + entry.at("path_name").get<std::string>())};
    }

    void readInputSpecs(const Json& specs)
    {
        const std::vector<Argument> inputs = std::exchange(m_model.graph.inputs, {});
        if (specs.size() != inputs.size()) {
            throw Malformed("its signature does not match its graph");
        }
        for (size_t i = 0; i < inputs.size(); ++i) {
            const auto [tag, spec] = openUnion(specs.at(i));
            const auto* value = inputs[i].as<ValueRef>();
            if (inputs[i].as<ArgumentList>() != nullptr || inputs[i].as<Subgraph>() != nullptr) {
                throw Malformed("its signature does not match its graph");
            }
            if (tag == "user_input" || tag == "constant_input") {
                m_model.graph.inputs.push_back(inputs[i]);
                m_model.inputNames.push_back(
                    value != nullptr ? value->name : inertIdentifier(spec.value("name", "fixed")));
                continue;
            }
            const auto kind = enumFor<Weight::Kind>(weightSpecs, tag, &SpecNames::tag);
            if (!kind || value == nullptr) {
                throw Unsupported("graph inputs of the kind " + tag);
            }
            Weight weight{.value = value->name,
                          .name = inertLabel(spec.at(entryFor(weightSpecs, *kind).nameField)),
                          .kind = spec.value("persistent", true) ? *kind
                                                                 : Weight::Kind::TransientBuffer};
            weight.tensor = readTensor(weight);
            m_model.weights.add(std::move(weight));
        }
    }

    void readOutputSpecs(const Json& specs)
    {
        if (specs.size() != m_model.graph.outputs.size()) {
            throw Malformed("its signature does not match its graph");
        }
        for (size_t i = 0; i < specs.size(); ++i) {
            const auto [tag, spec] = openUnion(specs.at(i));
            if (const auto kind = enumFor<Mutation::Kind>(mutationSpecs, tag, &SpecNames::tag)) {
                if (m_model.mutations.size() != i) { // mutations must come first
                    throw Malformed("its signature does not match its graph");
                }
                m_model.mutations.push_back(
                    {*kind, inertLabel(spec.at(entryFor(mutationSpecs, *kind).nameField))});
            } else if (tag != "user_output") {
                throw Unsupported("graph outputs of the kind " + tag);
            }
        }
    }

    void readCallGraph(const Json& module)
    {
        const Json& calls = module.at("module_call_graph");
        const Json& root = calls.at(0).at("signature");
        m_model.inputNesting = readNesting(root.at("in_spec"), false, m_path.string());
        m_model.outputNesting = readNesting(root.at("out_spec"), true, m_path.string());
        for (const Json& name : root.value("forward_arg_names", Json())) {
            m_model.argumentNames.push_back(inertIdentifier(name));
        }
        for (size_t i = 1; i < calls.size(); ++i) {
            const std::string path = inertLabel(calls.at(i).at("fqn"));
            if (path.find('@') == std::string::npos) { // "@1" marks a repeated call
                m_model.modulePaths.push_back(path);
                m_model.weights.reserveName(path);
            }
        }
        const Json tuples = module.value("treespec_namedtuple_fields", Json::object());
        for (const auto& [name, definition] : tuples.items()) {
            for (const Json& field : definition.at("field_names")) {
                m_model.tupleFields[inertLabel(name)].push_back(inertIdentifier(field));
            }
        }
    }

    fs::path m_path;
    ZipArchive m_zip;
    const Job& m_job;
    std::string m_root;
    std::string m_programName;
    std::map<std::string, Json> m_configs;
    std::map<std::string, Storage> m_payloads;
    Model m_model;
};

template <typename Read>
auto explainingFailures(const fs::path& path, const Read& read)
{
    try {
        return read();
    } catch (const Unsupported& feature) {
        throw inputError(
            msg("%1 uses %2, which Bitpress cannot handle.").with(path, feature.what()),
            msg("Export the plain float model instead."));
    } catch (const Malformed& error) {
        throw damaged(path, Message::verbatim(error.what()));
    } catch (const std::logic_error& error) {
        throw damaged(path, Message::verbatim(error.what()));
    } catch (const Json::exception& error) {
        throw damaged(path, msg("its description of the model cannot be read"), error.what());
    }
}

} // namespace

Error refusalOfTorchScript(const fs::path& path)
{
    return inputError(msg("%1 is a TorchScript file, which Bitpress cannot run.").with(path),
                      exportAgain());
}

Pt2Archive readPt2(const fs::path& path, const Job& job)
{
    return explainingFailures(path, [&] { return Reader(path, job).read(); });
}

bool holdsPickledWeights(const fs::path& path)
{
    const Job job;
    return explainingFailures(path, [&] { return Reader(path, job).holdsPickles(); });
}

int64_t countPt2Parameters(const fs::path& path, const Job& job)
{
    return explainingFailures(path, [&] { return Reader(path, job).countParameters(); });
}

} // namespace bitpress
