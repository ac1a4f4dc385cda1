#include "engine/formats/weights/torch_objects.h"

#include "engine/core/limits.h"
#include "engine/core/text.h"
#include "engine/formats/weights/training_record.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace bitpress {
namespace {

using pickle::Malformed;
using pickle::Value;
using Kind = Value::Kind;

struct ElementType {
    std::string_view storageClass;
    std::string_view name;
    int64_t size;
};

constexpr std::array<ElementType, 15> elementTypes{{
    {"FloatStorage", "float32", 4},
    {"HalfStorage", "float16", 2},
    {"BFloat16Storage", "bfloat16", 2},
    {"DoubleStorage", "float64", 8},
    {"LongStorage", "int64", 8},
    {"IntStorage", "int32", 4},
    {"ShortStorage", "int16", 2},
    {"CharStorage", "int8", 1},
    {"ByteStorage", "uint8", 1},
    {"BoolStorage", "bool", 1},
    {"ComplexFloatStorage", "complex64", 8},
    {"ComplexDoubleStorage", "complex128", 16},
    {"QInt8Storage", "qint8", 1},
    {"QUInt8Storage", "quint8", 1},
    {"QInt32Storage", "qint32", 4},
}};

std::string_view lastSegment(std::string_view name)
{
    return name.substr(name.rfind('.') + 1);
}

// A storage's id is ("storage", class, key, device, length). The device does not matter here.

ElementType elementTypeOf(const Value& storage)
{
    const std::string_view name = lastSegment(storage.argument(1).text);
    const auto* found = std::ranges::find(elementTypes, name, &ElementType::storageClass);
    return found != elementTypes.end() ? *found : ElementType{name, "uint8", 1}; // untyped
}

bool isStorage(const Value& value)
{
    return value.is(Kind::Persistent) && value.argument(0).text == "storage";
}

/// The element size in bytes, from the bit width in a name such as "float8_e4m3fn" or "uint16".
int64_t sizeOfTypeNamed(std::string_view name)
{
    const size_t digits = std::min(name.find_first_of("123456789"), name.size());
    int bits = 0;
    std::from_chars(name.data() + digits, name.data() + name.size(), bits);
    return std::max(bits / 8, 1);
}

Shape integersOf(const Value& sequence)
{
    Shape numbers;
    for (const Value* item : sequence.items) {
        numbers.push_back(item->integer);
    }
    return numbers;
}

/// Whether Python, loading this global, would only rebuild tensors or plain data.
bool isHarmless(const std::string& global)
{
    static const std::set<std::string_view> plain{"collections.OrderedDict",
                                                  "collections.Counter",
                                                  "collections.defaultdict",
                                                  "argparse.Namespace",
                                                  "_codecs.encode",
                                                  "torch.Size",
                                                  "torch.device",
                                                  "torch.Tensor",
                                                  "torch.nn.parameter.Parameter",
                                                  "numpy.dtype",
                                                  "numpy.ndarray"};
    static const std::set<std::string_view> builtIn{"set",  "frozenset", "dict",    "list", "tuple",
                                                    "int",  "long",      "float",   "str",  "bytes",
                                                    "bool", "bytearray", "complex", "slice"};
    const std::string_view name = lastSegment(global);
    if (global.starts_with("builtins.") || global.starts_with("__builtin__.")) {
        return builtIn.contains(name);
    }
    if (global.starts_with("numpy.core.multiarray.") ||
        global.starts_with("numpy._core.multiarray.")) {
        return name == "scalar" || name == "_reconstruct";
    }
    const bool isType = global == "torch." + std::string(name) &&
                        (dtypeNamed(name) || name.starts_with("float") || name.starts_with("per_"));
    return plain.contains(global) || isType || global.starts_with("torch._utils._rebuild_") ||
           global.starts_with("torch._tensor._rebuild_") ||
           (global.starts_with("torch.") && name.ends_with("Storage"));
}

class Walker {
public:
    Walker(WeightsFile& file, const StorageSource& storages, std::string where)
        : m_file(file), m_storages(storages), m_where(std::move(where))
    {
    }

    void walk(const Value& value, const std::string& name)
    {
        countVisits(1);
        requireWithin(Limit::Nesting, std::ssize(m_open), m_where);
        if (std::optional<StoredTensor> tensor = tensorOf(value)) {
            tensor->name = name.empty() ? "tensor" : name;
            m_file.tensors.push_back(std::move(*tensor));
            checkNameLimits(name, m_where);
            requireWithin(Limit::Entries, std::ssize(m_file.tensors), m_where);
        } else if (m_open.insert(&value).second) {
            walkInside(value, name);
            m_open.erase(&value);
        }
    }

    /// Nothing if the value is not a tensor.
    std::optional<StoredTensor> tensorOf(const Value& value) const
    {
        const Value* object = &value;
        if (object->makerName().starts_with("torch._utils._rebuild_parameter")) {
            object = &object->argument(0);
        }
        std::string_view maker = object->makerName();
        Value call{.arguments = object->arguments};
        if (maker.starts_with("torch._tensor._rebuild_from_type")) { // a subclass of Tensor
            maker = object->argument(0).text;
            call.arguments = &object->argument(2);
        }
        const bool rebuildsTensor = maker.starts_with("torch._utils._rebuild_tensor") ||
                                    maker == "torch._utils._rebuild_qtensor";
        if (!rebuildsTensor || !isStorage(call.argument(0))) {
            return std::nullopt;
        }
        return describe(call, maker.ends_with("_v3"));
    }

private:
    /// Bounds the walk, since shared containers let a tiny pickle expand into a huge tree.
    void countVisits(size_t count)
    {
        requireWithin(Limit::PickledValues, m_visits += static_cast<int64_t>(count), m_where);
    }

    /// The arguments are (storage, offset, sizes, strides, …), and a dtype too if `namesType`.
    StoredTensor describe(const Value& call, bool namesType) const
    {
        const std::vector<const Value*>& id = call.argument(0).arguments->items;
        if (id.size() > 5 && !id[5]->is(Kind::None)) {
            throw Malformed("it has views of storages, which torch last wrote in version 0.4");
        }
        ElementType type = elementTypeOf(call.argument(0));
        if (namesType) {
            type.name = lastSegment(call.argument(6).text);
            type.size = sizeOfTypeNamed(type.name);
        }
        const std::string& key = call.argument(0).argument(2).text;
        requireWithin(Limit::NameLength, std::ssize(key), m_where);
        const int64_t offset = call.argument(1).integer;
        const Shape shape = integersOf(call.argument(2));
        const Shape strides = integersOf(call.argument(3));
        requireWithin(Limit::Axes, std::max(std::ssize(shape), std::ssize(strides)), m_where);
        requireWithin(Limit::NameLength, std::ssize(type.name), m_where);
        StoredTensor stored{.type = std::string(type.name),
                            .shape = shape,
                            .bytes = countOf({countOf(shape), type.size}),
                            .place = key + " " + std::to_string(offset) + formatShape(shape)};
        const std::optional<DType> dtype = dtypeNamed(type.name);
        if (!dtype) {
            stored.read = [name = stored.type](const Job&) -> Tensor { refuseTensorType(name); };
            return stored;
        }
        // Throws now, rather than on reading, if the view leaves its storage.
        const size_t storedBytes = m_storages.sizeOf(key);
        const Tensor checked(*dtype, shape, strides, offset, {.size = storedBytes});
        checkExpansionRatio(static_cast<int64_t>(storedBytes), stored.bytes, m_where);
        stored.read = [=, read = m_storages.read](const Job& job) {
            return Tensor(*dtype, shape, strides, offset, read(key, job));
        };
        return stored;
    }

    /// Appends `key` to a dotted name. Truncates, since keys of non-tensors may be of any length.
    static std::string joined(const std::string& outer, const Value& key)
    {
        constexpr size_t longest = 8192;
        const std::string name =
            key.is(Kind::Integer) ? std::to_string(key.integer) : key.text.substr(0, longest);
        return (outer.empty() ? name : outer + "." + name).substr(0, longest);
    }

    void walkEntries(const Value& mapping, const std::string& name)
    {
        for (const auto& [key, value] : mapping.entries) {
            walk(*value, joined(name, *key));
        }
        if (mapping.makerName() == "collections.OrderedDict" && !mapping.arguments->items.empty()) {
            countVisits(mapping.argument(0).items.size());
            for (const Value* pair : mapping.argument(0).items) { // as Python 2 wrote it
                if (pair->items.size() == 2) {
                    walk(*pair->items[1], joined(name, *pair->items[0]));
                }
            }
        }
    }

    /// Names a pickled module's tensors as its state_dict() would.
    void walkModule(const Value& attributes, const std::string& name)
    {
        ++m_openModules;
        for (const char* part : {"_parameters", "_buffers", "_modules"}) {
            if (const Value* members = attributes.find(part)) {
                walkEntries(*members, name);
            }
        }
        --m_openModules;
    }

    void walkInside(const Value& value, const std::string& name)
    {
        const size_t tensorsBefore = m_file.tensors.size();
        if (value.state != nullptr && value.state->find("_parameters") != nullptr) {
            countVisits(value.state->entries.size());
            walkModule(*value.state, name);
        } else {
            walkEntries(value, name);
            for (size_t i = 0; i < value.items.size(); ++i) {
                walk(*value.items[i], joined(name, {Kind::Integer, static_cast<int64_t>(i)}));
            }
            if (value.state != nullptr) {
                walkEntries(*value.state, name);
            }
        }
        if (m_file.tensors.size() > tensorsBefore && m_openModules == 0 && !name.empty()) {
            m_file.containers.push_back(name);
            requireWithin(Limit::Entries, std::ssize(m_file.containers), m_where);
        }
    }

    WeightsFile& m_file;
    const StorageSource& m_storages;
    std::string m_where;
    std::set<const Value*> m_open;
    int m_openModules = 0;
    int64_t m_visits = 0;
};

} // namespace

std::map<std::string, int64_t> elementSizesOfStorages(const pickle::Reader& reader)
{
    std::map<std::string, int64_t> sizes;
    for (const Value& value : reader.values()) {
        if (isStorage(value)) {
            sizes[value.argument(2).text] = elementTypeOf(value).size;
        }
    }
    return sizes;
}

WeightsFile describeTorchObjects(const Value& root, const pickle::Reader& reader,
                                 const StorageSource& storages)
{
    WeightsFile file{WeightsFile::Format::Torch};
    Walker walker(file, storages, reader.where());
    walker.walk(root, "");
    std::ranges::copy_if(reader.globals(), std::back_inserter(file.namedCode),
                         std::not_fn(isHarmless));
    if (root.find("pytorch-lightning_version") != nullptr) {
        file.format = WeightsFile::Format::Lightning;
    }
    file.architecture = recordedArchitecture(root);
    file.training = readTrainingRecord(root, [&](const Value& value) -> std::optional<double> {
        const std::optional<StoredTensor> tensor = walker.tensorOf(value);
        if (!tensor || countOf(tensor->shape) != 1 || !tensor->type.starts_with("float")) {
            return std::nullopt;
        }
        return tensor->read({}).as(DType::Float32).clone().values<float>()[0];
    });
    return file;
}

} // namespace bitpress
