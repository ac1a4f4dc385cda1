#pragma once

// The vocabulary of torch.export's serialized form, shared by the reader and the writer.

#include "engine/graph/model.h"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string_view>

namespace bitpress::pt2 {

/// The extra file that holds a model's labels for its inputs and outputs.
constexpr const char* portsFile = "bitpress_ports.json";
constexpr const char* encoderProgram = "encoder";

constexpr int schemaMajor = 8;
constexpr int schemaMinor = 20;
constexpr int atenOpset = 10;
constexpr int stridedLayoutCode = 7;
constexpr std::string_view operatorPrefix = "torch.ops.";

/// The file is a valid zip but not a valid exported program. The text follows "FILE is damaged: ".
struct Malformed : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The file uses a feature of torch.export that Bitpress does not handle. The text names it.
struct Unsupported : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Each table is in the order of its enum.
constexpr std::array dtypeCodes{12, 1, 2, 3, 4, 5, 6, 13, 7, 8, 10, 11};
constexpr std::array memoryFormatCodes{1, 2, 3, 4};
constexpr std::array<std::string_view, 4> valueTags{"as_tensor", "as_sym_int", "as_sym_float",
                                                    "as_sym_bool"};
constexpr std::array<std::string_view, 4> valueTables{"tensor_values", "sym_int_values",
                                                      "sym_float_values", "sym_bool_values"};
constexpr std::array<std::string_view, 9> listTags{
    "as_ints",     "as_floats",     "as_bools",
    "as_strings",  "as_tensors",    "as_optional_tensors",
    "as_sym_ints", "as_sym_floats", "as_sym_bools"};

struct SpecNames {
    std::string_view tag;
    std::string_view nameField;
};
constexpr std::array<SpecNames, 4> weightSpecs{{{"parameter", "parameter_name"},
                                                {"buffer", "buffer_name"},
                                                {"buffer", "buffer_name"},
                                                {"tensor_constant", "tensor_constant_name"}}};
constexpr std::array<SpecNames, 3> mutationSpecs{{{"buffer_mutation", "buffer_name"},
                                                  {"parameter_mutation", "parameter_name"},
                                                  {"user_input_mutation", "user_input_name"}}};

template <typename Table, typename Enum>
auto entryFor(const Table& table, Enum value)
{
    return table.at(static_cast<size_t>(value));
}

template <typename Enum, typename Table, typename Key, typename Projection = std::identity>
std::optional<Enum> enumFor(const Table& table, const Key& key, Projection projection = {})
{
    const auto* found = std::ranges::find(table, key, projection);
    return found == table.end() ? std::nullopt
                                : std::optional(static_cast<Enum>(found - table.begin()));
}

/// Parameters and persistent buffers are stored apart from the other tensors.
struct PayloadFolder {
    std::string_view path;
    std::string_view configSuffix;
    std::string_view filePrefix;
};
constexpr PayloadFolder weightsFolder{"data/weights/", "_weights_config.json", "weight_"};
constexpr PayloadFolder constantsFolder{"data/constants/", "_constants_config.json", "tensor_"};

inline const PayloadFolder& folderOf(Weight::Kind kind)
{
    const bool inStateDict = kind == Weight::Kind::Parameter || kind == Weight::Kind::Buffer;
    return inStateDict ? weightsFolder : constantsFolder;
}

} // namespace bitpress::pt2
