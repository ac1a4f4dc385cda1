#pragma once

#include "engine/core/message.h"

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace bitpress {

/// Pairs of a stored name and its meaning.
template <typename T>
using Choices = std::vector<std::pair<std::string, T>>;

template <typename T>
std::string choiceName(const Choices<T>& choices, const T& value)
{
    for (const auto& [name, choice] : choices) {
        if (choice == value) {
            return name;
        }
    }
    throw std::logic_error("a choice has no name");
}

/// The position of `word` among `names`, ignoring case. Throws an input error that starts with
/// `where` and suggests the nearest name.
size_t findChoice(const std::vector<std::string>& names, const std::string& word,
                  const Message& where);

template <typename T>
std::vector<std::string> choiceNames(const Choices<T>& choices)
{
    std::vector<std::string> names;
    names.reserve(choices.size());
    for (const auto& choice : choices) {
        names.push_back(choice.first);
    }
    return names;
}

template <typename T>
T parseChoice(const Choices<T>& choices, const std::string& word, const Message& where)
{
    return choices[findChoice(choiceNames(choices), word, where)].second;
}

/// Builds a lookup table of `kinds`, keyed by each one's `info().name`.
template <typename Kind>
Choices<const Kind*> tableOf(std::initializer_list<const Kind*> kinds)
{
    Choices<const Kind*> table;
    for (const Kind* kind : kinds) {
        table.emplace_back(kind->info().name, kind);
    }
    return table;
}

/// Base of interfaces whose implementations are singletons, passed and compared by address.
template <typename Info>
class NamedKind {
public:
    explicit NamedKind(Info info) : m_info(std::move(info)) {}
    virtual ~NamedKind() = default;
    NamedKind(const NamedKind&) = delete;
    NamedKind& operator=(const NamedKind&) = delete;

    const Info& info() const { return m_info; }

private:
    Info m_info;
};

} // namespace bitpress
