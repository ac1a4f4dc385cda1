#pragma once

#include "engine/graph/graph.h"

namespace bitpress::importing {

/// The length of an axis, or a number computed from lengths: a polynomial with integer factors in
/// free sizes, so that two ways to compute one length compare as equal. Arithmetic throws
/// std::out_of_range if a number overflows or a formula grows too long.
class Size {
public:
    Size(int64_t number = 0);
    /// A free size, which is never negative. `hint` is its value for a typical input.
    static Size symbol(const std::string& name, int64_t hint);

    std::optional<int64_t> fixed() const;
    int64_t hint() const;
    /// In SymPy's notation, as torch.export writes it.
    std::string expression() const;
    Symbolic symbolic() const;
    /// Whether that is certain; so may be neither this nor its negation.
    bool isNonNegative() const;
    bool dependsOnData() const { return expression().find("Symbol('u") != std::string::npos; }

    Size operator+(const Size& other) const;
    Size operator-(const Size& other) const { return *this + (other * -1); }
    Size operator*(const Size& other) const;
    /// Rounds down, as Python does.
    Size floorDivided(const Size& divisor) const;
    bool operator==(const Size&) const = default;

private:
    /// A free size, or a quotient that is no polynomial: its expression and its hint.
    using Atom = std::pair<std::string, int64_t>;
    using Product = std::multiset<Atom>;

    std::optional<Size> exactlyDivided(const Size& divisor) const;
    void addTerm(const Product& product, int64_t factor);

    std::map<Product, int64_t> m_terms;
};

using Sizes = std::vector<Size>;

Size productOf(std::span<const Size> sizes);

} // namespace bitpress::importing
