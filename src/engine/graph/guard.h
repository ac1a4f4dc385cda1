#pragma once

#include "engine/graph/graph.h"

namespace bitpress {

/// Python's arithmetic on the sizes of a model's inputs. As a guard, it is a condition without
/// which the graph is not the model: torch.export records one for each branch on a size.
struct SizeFormula {
    struct Size {
        std::string input;
        int64_t axis = 0;
    };

    /// A node's target, such as "_operator.mod"; empty for a size or a literal.
    std::string target;
    std::vector<SizeFormula> operands;
    std::variant<int64_t, double, bool, Size> leaf;

    /// `inputAt` names the input that the keys after `L` lead to. Throws std::invalid_argument for
    /// anything outside the grammar, so no text of a file is ever passed on.
    static SizeFormula
    parse(std::string_view text,
          const std::function<std::string(const std::vector<std::string>&)>& inputAt);
    /// One of SymPy's sums and products of symbols and integers; each symbol becomes an `input`.
    static SizeFormula parseSymbolic(std::string_view text);

    /// NaN after a division by zero.
    double value(const std::function<double(const Size&)>& lengthOf) const;
    bool holds(const std::function<double(const Size&)>& lengthOf) const;
    ValueKind kind() const;
    std::vector<Size> sizes() const;

    /// "x.shape[2] % 2 == 0"
    std::string
    text(const std::function<std::string(const std::string&)>& nameOf = std::identity()) const;
    /// In the form that `parse` reads, with each input by its place in `inputs`.
    std::string code(const std::vector<std::string>& inputs) const;

private:
    std::string written(const std::function<std::string(const Size&)>& write, int outer) const;
};

} // namespace bitpress
