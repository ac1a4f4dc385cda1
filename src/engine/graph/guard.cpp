#include "engine/graph/guard.h"

#include "engine/core/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>

namespace bitpress {
namespace {

using Numbers = std::vector<double>;
using InputAt = std::function<std::string(const std::vector<std::string>&)>;

constexpr int comparison = 4;
constexpr int tightest = 8;
constexpr int mostParts = 2000;
constexpr int deepest = 100;

struct Operation {
    std::string_view spelling;
    std::string_view target;
    /// Higher binds more tightly; 0 marks a function.
    int precedence;
    double (*apply)(const Numbers&);
    size_t arity = 2;
};

double asNumber(bool holds)
{
    return holds ? 1 : 0;
}

double quotient(const Numbers& v)
{
    return v[1] == 0 ? std::nan("") : v[0] / v[1];
}

/// Matched in order, so an operator must precede any that is its prefix: "**" before "*".
const std::vector<Operation>& operations()
{
    using V = const Numbers&;
    static const std::vector<Operation> all{
        {"or", "_operator.or_", 1, [](V v) { return asNumber(v[0] != 0 || v[1] != 0); }},
        {"and", "_operator.and_", 2, [](V v) { return asNumber(v[0] != 0 && v[1] != 0); }},
        {"==", "_operator.eq", comparison, [](V v) { return asNumber(v[0] == v[1]); }},
        {"!=", "_operator.ne", comparison,
         [](V v) { return asNumber(std::islessgreater(v[0], v[1])); }},
        {"<=", "_operator.le", comparison, [](V v) { return asNumber(v[0] <= v[1]); }},
        {">=", "_operator.ge", comparison, [](V v) { return asNumber(v[0] >= v[1]); }},
        {"<", "_operator.lt", comparison, [](V v) { return asNumber(v[0] < v[1]); }},
        {">", "_operator.gt", comparison, [](V v) { return asNumber(v[0] > v[1]); }},
        {"+", "_operator.add", 5, [](V v) { return v[0] + v[1]; }},
        {"-", "_operator.sub", 5, [](V v) { return v[0] - v[1]; }},
        {"**", "_operator.pow", tightest, [](V v) { return std::pow(v[0], v[1]); }},
        {"*", "_operator.mul", 6, [](V v) { return v[0] * v[1]; }},
        {"//", "_operator.floordiv", 6, [](V v) { return std::floor(quotient(v)); }},
        {"/", "_operator.truediv", 6, quotient},
        {"%", "_operator.mod", 6, [](V v) { return v[0] - (std::floor(quotient(v)) * v[1]); }},
        {"max", "torch.sym_max", 0, [](V v) { return std::max(v[0], v[1]); }},
        {"min", "torch.sym_min", 0, [](V v) { return std::min(v[0], v[1]); }},
        {"math.trunc", "math.trunc", 0, [](V v) { return std::trunc(v[0]); }, 1},
        {"torch.sym_float", "torch.sym_float", 0, [](V v) { return v[0]; }, 1},
        {"torch.sym_not", "torch.sym_not", 0, [](V v) { return asNumber(v[0] == 0); }, 1},
        {"torch.sym_ite", "torch.sym_ite", 0, [](V v) { return v[v[0] != 0 ? 1 : 2]; }, 3},
    };
    return all;
}

const Operation& operationOf(const SizeFormula& formula)
{
    return *std::ranges::find(operations(), formula.target, &Operation::target);
}

SizeFormula applied(std::string_view spelling, std::vector<SizeFormula> operands)
{
    const auto found = std::ranges::find(operations(), spelling, &Operation::spelling);
    if (found == operations().end() || operands.size() != found->arity) {
        throw std::invalid_argument(std::string(spelling));
    }
    return {std::string(found->target), std::move(operands)};
}

SizeFormula negated(const SizeFormula& formula)
{
    const auto* whole = formula.target.empty() ? std::get_if<int64_t>(&formula.leaf) : nullptr;
    return whole != nullptr ? SizeFormula{.leaf = -*whole} : applied("-", {{}, formula});
}

/// Expresses a call of the function `name` in terms of the operations above.
SizeFormula called(const std::string& name, std::vector<SizeFormula> operands)
{
    static const std::map<std::string, std::string> chains{{"Add", "+"},
                                                           {"Mul", "*"},
                                                           {"max", "max"},
                                                           {"min", "min"},
                                                           {"torch.sym_max", "max"},
                                                           {"torch.sym_min", "min"}};
    if (const auto chain = chains.find(name); chain != chains.end()) {
        SizeFormula result = operands.at(0);
        for (SizeFormula& next : std::span(operands).subspan(1)) {
            result = applied(chain->second, {std::move(result), std::move(next)});
        }
        return result;
    }
    if (name == "math.floor") {
        return applied("math.trunc", {applied("//", {operands.at(0), {.leaf = 1.0}})});
    }
    if (name == "math.ceil") {
        return negated(called("math.floor", {negated(operands.at(0))}));
    }
    if (name == "torch._sym_sqrt" || name == "math.sqrt") {
        return applied("**", {operands.at(0), {.leaf = 0.5}});
    }
    return name == "Integer" ? operands.at(0) : applied(name, std::move(operands));
}

class Parser {
public:
    Parser(std::string_view text, const InputAt& inputAt) : m_rest(text), m_inputAt(inputAt) {}

    SizeFormula whole()
    {
        SizeFormula formula = conditional();
        require(trimmed(m_rest).empty());
        return formula;
    }

private:
    void require(bool holds) const
    {
        if (!holds) {
            throw std::invalid_argument(std::string(m_rest.substr(0, 40)));
        }
    }

    bool sees(std::string_view token)
    {
        m_rest.remove_prefix(std::min(m_rest.find_first_not_of(' '), m_rest.size()));
        return m_rest.starts_with(token);
    }

    bool skip(std::string_view token)
    {
        const bool found = sees(token);
        m_rest.remove_prefix(found ? token.size() : 0);
        return found;
    }

    std::string takeUntil(size_t end)
    {
        const std::string taken(m_rest.substr(0, end));
        m_rest.remove_prefix(taken.size());
        return taken;
    }

    SizeFormula conditional()
    {
        SizeFormula yes = binding(1);
        if (!skip("if ")) {
            return yes;
        }
        SizeFormula condition = binding(1);
        require(skip("else"));
        return applied("torch.sym_ite", {std::move(condition), std::move(yes), conditional()});
    }

    /// Parses an expression whose operators have a precedence of `least` or higher.
    SizeFormula binding(int least)
    {
        require(++m_parts <= mostParts && ++m_depth <= deepest);
        SizeFormula left = skip("not ") ? applied("torch.sym_not", {binding(comparison)})
                           : skip("-")  ? negated(binding(tightest))
                                        : operand();
        while (true) {
            const auto next = std::ranges::find_if(operations(), [&](const Operation& operation) {
                return operation.precedence > 0 && sees(operation.spelling);
            });
            if (next == operations().end() || next->precedence < least) {
                break;
            }
            skip(next->spelling);
            std::vector<SizeFormula> operands;
            operands.push_back(std::move(left));
            operands.push_back(binding(std::min(next->precedence + 1, tightest)));
            left = applied(next->spelling, std::move(operands));
        }
        --m_depth;
        return left;
    }

    SizeFormula number()
    {
        const char* start = std::to_address(m_rest.begin());
        const char* end = start + m_rest.size();
        int64_t whole = 0;
        double real = 0;
        const auto asWhole = std::from_chars(start, end, whole);
        const auto asReal = std::from_chars(start, end, real);
        require(asReal.ec == std::errc());
        m_rest = {asReal.ptr, end};
        const bool isWhole = asWhole.ec == std::errc() && asWhole.ptr == asReal.ptr;
        return isWhole ? SizeFormula{.leaf = whole} : SizeFormula{.leaf = real};
    }

    /// Parses what follows the `L` of L['obs'][0].size()[2].
    SizeFormula size()
    {
        std::vector<std::string> keys;
        while (sees("[") || (sees(".") && !sees(".size()"))) {
            if (skip(".")) {
                keys.push_back(takeUntil(m_rest.find_first_of(".[")));
                continue;
            }
            const std::string_view end = skip("['") ? "']" : (skip("[\"") ? "\"]" : "]");
            skip(end == "]" ? "[" : "");
            keys.push_back(takeUntil(m_rest.find(end)));
            require(skip(end));
        }
        require(skip(".size()["));
        const SizeFormula axis = number();
        require(skip("]") && std::holds_alternative<int64_t>(axis.leaf));
        return {.leaf = SizeFormula::Size{m_inputAt(keys), std::get<int64_t>(axis.leaf)}};
    }

    SizeFormula operand()
    {
        if (skip("(")) {
            SizeFormula inner = conditional();
            require(skip(")"));
            return inner;
        }
        if (m_inputAt && sees("L[") && skip("L")) {
            return size();
        }
        if (!m_inputAt && skip("Symbol('")) {
            SizeFormula symbol{.leaf = SizeFormula::Size{takeUntil(m_rest.find('\''))}};
            takeUntil(m_rest.find(')'));
            require(skip(")"));
            return symbol;
        }
        if (m_rest.find_first_of("0123456789") == 0) {
            return number();
        }
        const std::string name = takeUntil(m_rest.find_first_of(" (),+-*/%<>=!"));
        if (name == "True" || name == "False") {
            return {.leaf = name == "True"};
        }
        if (!skip("(")) {
            require(!m_inputAt && isIdentifier(name));
            return {.leaf = SizeFormula::Size{name}};
        }
        std::vector<SizeFormula> operands;
        do {
            operands.push_back(conditional());
        } while (skip(","));
        require(skip(")"));
        return called(name, std::move(operands));
    }

    std::string_view m_rest;
    /// Empty when parsing SymPy's notation.
    const InputAt& m_inputAt;
    int m_parts = 0;
    int m_depth = 0;
};

} // namespace

SizeFormula SizeFormula::parse(std::string_view text, const InputAt& inputAt)
{
    return Parser(text, inputAt).whole();
}

SizeFormula SizeFormula::parseSymbolic(std::string_view text)
{
    return Parser(text, {}).whole();
}

double SizeFormula::value(const std::function<double(const Size&)>& lengthOf) const
{
    if (target.empty()) {
        return std::visit(
            [&]<typename Leaf>(const Leaf& held) {
                if constexpr (std::is_same_v<Leaf, Size>) {
                    return lengthOf(held);
                } else {
                    return static_cast<double>(held);
                }
            },
            leaf);
    }
    Numbers values;
    for (const SizeFormula& operand : operands) {
        values.push_back(operand.value(lengthOf));
    }
    return operationOf(*this).apply(values);
}

bool SizeFormula::holds(const std::function<double(const Size&)>& lengthOf) const
{
    return std::abs(value(lengthOf)) > 0;
}

ValueKind SizeFormula::kind() const
{
    if (target.empty()) {
        return std::holds_alternative<double>(leaf)
                   ? ValueKind::Float
                   : (std::holds_alternative<bool>(leaf) ? ValueKind::Bool : ValueKind::Int);
    }
    const int precedence = operationOf(*this).precedence;
    if ((precedence > 0 && precedence <= comparison) || target == "torch.sym_not") {
        return ValueKind::Bool;
    }
    const bool isReal = target == "_operator.truediv" || target == "torch.sym_float" ||
                        (target != "math.trunc" &&
                         std::ranges::count(operands, ValueKind::Float, &SizeFormula::kind) > 0);
    return isReal ? ValueKind::Float : ValueKind::Int;
}

std::vector<SizeFormula::Size> SizeFormula::sizes() const
{
    std::vector<Size> found;
    if (const auto* size = std::get_if<Size>(&leaf)) {
        found.push_back(*size);
    }
    for (const SizeFormula& operand : operands) {
        std::ranges::move(operand.sizes(), std::back_inserter(found));
    }
    return found;
}

std::string SizeFormula::written(const std::function<std::string(const Size&)>& write,
                                 int outer) const
{
    if (const auto* size = std::get_if<Size>(&leaf)) {
        return write(*size);
    }
    if (const auto* flag = std::get_if<bool>(&leaf)) {
        return *flag ? "True" : "False";
    }
    if (target.empty()) {
        const std::string digits = kind() == ValueKind::Float
                                       ? std::format("{:#}", std::get<double>(leaf))
                                       : std::to_string(std::get<int64_t>(leaf));
        return digits.starts_with('-') ? "(" + digits + ")" : digits;
    }
    const Operation& operation = operationOf(*this);
    std::vector<std::string> parts;
    parts.reserve(operands.size());
    for (const SizeFormula& operand : operands) {
        parts.push_back(operand.written(write, operation.precedence));
    }
    const std::string spelling(operation.spelling);
    if (operation.precedence == 0) {
        return spelling + "(" + join(parts) + ")";
    }
    const std::string infix = join(parts, " " + spelling + " ");
    return operation.precedence <= outer ? "(" + infix + ")" : infix;
}

std::string SizeFormula::text(const std::function<std::string(const std::string&)>& nameOf) const
{
    return written(
        [&](const Size& size) {
            return std::format("{}.shape[{}]", nameOf(size.input), size.axis);
        },
        0);
}

std::string SizeFormula::code(const std::vector<std::string>& inputs) const
{
    return written(
        [&](const Size& size) {
            return std::format("L['flat_args'][{}].size()[{}]",
                               std::ranges::find(inputs, size.input) - inputs.begin(), size.axis);
        },
        0);
}

} // namespace bitpress
