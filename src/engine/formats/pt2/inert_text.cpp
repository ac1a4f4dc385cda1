#include "engine/formats/pt2/inert_text.h"

#include "engine/core/text.h"
#include "engine/formats/pt2/schema.h"

#include <set>

namespace bitpress::pt2 {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view wordCharacters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

std::string requireInert(bool inert, const std::string& text)
{
    if (!inert) {
        throw Malformed("it holds text that Python could run as code: " +
                        firstLine(text).substr(0, 80));
    }
    return text;
}

/// A few lower-case letters, then a number: "s77", "u0", "zuf1".
bool isSymbol(std::string_view word)
{
    const size_t number = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
    return number >= 1 && number <= 3 &&
           word.find_first_not_of(digits, number) == std::string_view::npos;
}

bool isKnownWord(std::string_view word)
{
    static const std::set<std::string_view> words{
        // clang-format off
        "Symbol", "Integer", "Float", "Rational", "Add", "Mul", "Pow", "Max", "Min", "Abs",
        "floor", "ceiling", "And", "Or", "Not", "Eq", "Ne", "Equality", "Unequality", "GreaterThan",
        "LessThan", "StrictGreaterThan", "StrictLessThan", "Piecewise", "ExprCondPair", "FloorDiv",
        "ModularIndexing", "Where", "PythonMod", "Mod", "CleanDiv", "CeilToInt", "FloorToInt",
        "CeilDiv", "LShift", "RShift", "PowByNatural", "FloatPow", "FloatTrueDiv", "IntTrueDiv",
        "TruncToFloat", "TruncToInt", "RoundToInt", "RoundDecimal", "ToFloat", "Identity",
        "IsNonOverlappingAndDenseIndicator", "OpaqueUnaryFn_sqrt", "OpaqueUnaryFn_log2",
        "BitwiseFn_bitwise_and", "BitwiseFn_bitwise_or", "True", "False", "true", "false", "oo",
        "int_oo", "integer", "real", "positive", "negative", "nonnegative", "nonpositive",
        "nonzero", "precision",
        // clang-format on
    };
    return words.contains(word) || isSymbol(word);
}

bool isNumber(std::string_view text)
{
    return !text.empty() && text.find_first_not_of("0123456789.e+-") == std::string_view::npos;
}

bool isInertExpression(std::string_view text)
{
    constexpr std::string_view punctuation = " (),=+-*/<>&|~";
    for (size_t at = 0; at < text.size();) {
        size_t end = at + 1;
        if (text[at] == '\'') {
            // SymPy would evaluate a string anywhere but as a symbol's name or a float's digits.
            end = text.find('\'', at + 1);
            const std::string_view before = text.substr(0, at);
            const std::string_view quoted = text.substr(at + 1, end - at - 1);
            if (end == std::string_view::npos ||
                !((before.ends_with("Symbol(") && isIdentifier(quoted)) ||
                  (before.ends_with("Float(") && isNumber(quoted)))) {
                return false;
            }
            ++end;
        } else if (digits.find(text[at]) != std::string_view::npos) {
            end = std::min(text.find_first_not_of("0123456789.e", at), text.size());
        } else if (punctuation.find(text[at]) == std::string_view::npos) {
            end = std::min(text.find_first_not_of(wordCharacters, at), text.size());
            if (!isKnownWord(text.substr(at, end - at))) {
                return false;
            }
        }
        at = end;
    }
    return !text.empty();
}

} // namespace

std::string inertIdentifier(const std::string& text)
{
    return requireInert(isIdentifier(text), text);
}

std::string inertDottedName(const std::string& text)
{
    return requireInert(std::ranges::all_of(split(text, '.'), isIdentifier), text);
}

std::string inertLabel(const std::string& text)
{
    // PyTorch pastes labels between double quotes in generated code.
    const auto endsQuotes = [](char c) {
        return c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' ';
    };
    if (std::ranges::any_of(text, endsQuotes)) {
        throw Unsupported("a name that Python could run as code (" + firstLine(text).substr(0, 80) +
                          ")");
    }
    return text;
}

std::string inertExpression(const std::string& text)
{
    return requireInert(isInertExpression(text), text);
}

} // namespace bitpress::pt2
