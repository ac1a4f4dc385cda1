#include "engine/importers/onnx/sizes.h"

#include "engine/core/text.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <numeric>

namespace bitpress::importing {
namespace {

constexpr size_t mostTerms = 16;
constexpr size_t mostFactors = 8;
constexpr size_t longestAtom = 2000;

/// long double holds every int64 exactly.
int64_t checked(long double number)
{
    if (number < -0x1p63L || number >= 0x1p63L) {
        throw std::out_of_range("a size is too large");
    }
    return static_cast<int64_t>(number);
}

int64_t floorQuotient(int64_t dividend, int64_t divisor)
{
    return divisor == 0 ? 0 : checked(std::floor(static_cast<long double>(dividend) / divisor));
}

std::string applied(const char* function, const std::vector<std::string>& operands)
{
    return operands.size() == 1 ? operands[0] : std::format("{}({})", function, join(operands));
}

} // namespace

Size::Size(int64_t number)
{
    addTerm({}, number);
}

Size Size::symbol(const std::string& name, int64_t hint)
{
    Size size;
    size.addTerm({{std::format("Symbol('{}', {}integer=True)", name,
                               name[0] == 'u' ? "" : "positive=True, "),
                   hint}},
                 1);
    return size;
}

void Size::addTerm(const Product& product, int64_t factor)
{
    m_terms[product] = checked(static_cast<long double>(m_terms[product]) + factor);
    if (m_terms[product] == 0) {
        m_terms.erase(product);
    }
    if (m_terms.size() > mostTerms || product.size() > mostFactors) {
        throw std::out_of_range("a size's formula is too long");
    }
}

std::optional<int64_t> Size::fixed() const
{
    if (m_terms.empty()) {
        return 0;
    }
    return m_terms.rbegin()->first.empty() ? std::optional(m_terms.begin()->second) : std::nullopt;
}

int64_t Size::hint() const
{
    long double sum = 0;
    for (const auto& [product, factor] : m_terms) {
        long double term = factor;
        for (const Atom& atom : product) {
            term *= atom.second;
        }
        sum += term;
    }
    return static_cast<int64_t>(std::clamp(sum, -0x1p40L, 0x1p40L));
}

std::string Size::expression() const
{
    std::vector<std::string> terms;
    for (const auto& [product, factor] : m_terms) {
        std::vector<std::string> factors;
        if (factor != 1 || product.empty()) {
            factors.push_back(std::format("Integer({})", factor));
        }
        std::ranges::transform(product, std::back_inserter(factors), &Atom::first);
        terms.push_back(applied("Mul", factors));
    }
    return terms.empty() ? "Integer(0)" : applied("Add", terms);
}

Symbolic Size::symbolic() const
{
    const std::optional<int64_t> number = fixed();
    return number ? Symbolic{*number} : Symbolic{std::max<int64_t>(hint(), 1), expression()};
}

bool Size::isNonNegative() const
{
    return std::ranges::all_of(m_terms, [](const auto& term) {
        return term.second > 0 && std::ranges::none_of(term.first, [](const Atom& atom) {
                   return atom.first.find("Integer(-") != std::string::npos;
               });
    });
}

Size Size::operator+(const Size& other) const
{
    Size sum = *this;
    for (const auto& [product, factor] : other.m_terms) {
        sum.addTerm(product, factor);
    }
    return sum;
}

Size Size::operator*(const Size& other) const
{
    Size result;
    for (const auto& [left, leftFactor] : m_terms) {
        for (const auto& [right, rightFactor] : other.m_terms) {
            Product product = left;
            product.insert(right.begin(), right.end());
            result.addTerm(product, checked(static_cast<long double>(leftFactor) * rightFactor));
        }
    }
    return result;
}

std::optional<Size> Size::exactlyDivided(const Size& divisor) const
{
    if (*this == divisor) {
        return 1;
    }
    if (divisor.m_terms.size() != 1) {
        return std::nullopt;
    }
    const auto& [common, by] = *divisor.m_terms.begin();
    Size quotient;
    for (const auto& [product, factor] : m_terms) {
        const int64_t share = floorQuotient(factor, by);
        if (static_cast<long double>(share) * by != factor ||
            !std::ranges::includes(product, common)) {
            return std::nullopt;
        }
        Product rest;
        std::ranges::set_difference(product, common, std::inserter(rest, rest.end()));
        quotient.addTerm(rest, share);
    }
    return quotient;
}

Size Size::floorDivided(const Size& divisor) const
{
    if (divisor == 0) {
        throw std::out_of_range("a size is divided by zero");
    }
    if (const std::optional<Size> exact = exactlyDivided(divisor)) {
        return *exact;
    }
    // Whole multiples of the divisor are taken out, so that (x - 1) // 2 + 1 equals (x + 1) // 2.
    const int64_t offset = m_terms.contains({}) ? m_terms.at({}) : 0;
    const int64_t whole = divisor.fixed() > 0 ? floorQuotient(offset, *divisor.fixed()) : 0;
    if (fixed() && divisor.fixed()) {
        return floorQuotient(offset, *divisor.fixed());
    }
    if (const auto exact = (*this - offset).exactlyDivided(divisor); exact && divisor.fixed() > 0) {
        return *exact + whole;
    }
    const Size rest = *this - (divisor * whole);
    const Atom atom{applied("FloorDiv", {rest.expression(), divisor.expression()}),
                    floorQuotient(rest.hint(), divisor.hint())};
    if (atom.first.size() > longestAtom) {
        throw std::out_of_range("a size's formula is too long");
    }
    Size quotient = whole;
    quotient.addTerm({atom}, 1);
    return quotient;
}

Size productOf(std::span<const Size> sizes)
{
    return std::accumulate(sizes.begin(), sizes.end(), Size(1), std::multiplies());
}

} // namespace bitpress::importing
