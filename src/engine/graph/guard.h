#pragma once

#include "engine/graph/graph.h"

namespace bitpress {

/// A Python expression over the sizes of a model's inputs. As a guard, it is a condition that must
/// hold for the graph to be valid: torch.export records one for each branch on a size.
struct SizeFormula {
    struct Size {
        std::string input;
        int64_t axis = 0;
    };

    /// A node's target, such as "_operator.mod"; empty for a size or a literal.
    std::string target;
    std::vector<SizeFormula> operands;
    std::variant<int64_t, double, bool, Size> leaf;

    /// Parses a guard; `inputAt` maps the keys in `L['a'][0]` to an input's name. Throws
    /// std::invalid_argument outside the grammar, so text from a file is never passed on to Python.
    static SizeFormula
    parse(std::string_view text,
          const std::function<std::string(const std::vector<std::string>&)>& inputAt);
    /// Parses a SymPy expression of symbols and integers; each symbol becomes a `Size::input`.
    static SizeFormula parseSymbolic(std::string_view text);

    /// Evaluates the formula with the sizes from `lengthOf`; NaN after a division by zero.
    double value(const std::function<double(const Size&)>& lengthOf) const;
    bool holds(const std::function<double(const Size&)>& lengthOf) const;
    ValueKind kind() const;
    std::vector<Size> sizes() const;

    /// The formula for people to read: "x.shape[2] % 2 == 0".
    std::string
    text(const std::function<std::string(const std::string&)>& nameOf = std::identity()) const;
    /// Python code that `parse` can read, which refers to each input by its index in `inputs`.
    std::string code(const std::vector<std::string>& inputs) const;

private:
    std::string written(const std::function<std::string(const Size&)>& write, int outer) const;
};

} // namespace bitpress
