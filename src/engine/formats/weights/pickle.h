#pragma once

// Reads Python's pickles as data. Nothing is imported or called: where Python would call
// something, the result is a record of that call.

#include <cstdint>
#include <deque>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace bitpress::pickle {

struct Value {
    enum class Kind { None, Integer, Real, Text, Sequence, Mapping, Global, Object, Persistent };

    Kind kind = Kind::None;
    int64_t integer = 0;
    double real = 0;
    /// A string's or a byte string's content, or a global's "module.name".
    std::string text;
    /// A sequence's items, or those appended to an object.
    std::vector<const Value*> items;
    /// A mapping's keys and values, or those set on an object.
    std::vector<std::pair<const Value*, const Value*>> entries;
    /// For an object: the callable that would create it, and the state for its `__setstate__`.
    const Value* maker = nullptr;
    const Value* state = nullptr;
    /// The arguments for an object's `maker`, or a persistent value's id.
    const Value* arguments = nullptr;

    bool is(Kind wanted) const { return kind == wanted; }
    /// The name of `maker`, such as "collections.OrderedDict"; empty unless that is a global.
    std::string_view makerName() const;
    /// The entry with this text as its key; null if there is none.
    const Value* find(std::string_view key) const;
    /// Throws Malformed if the object has no such argument.
    const Value& argument(size_t position) const;
};

struct Malformed : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The bytes end before the pickle does.
struct EndsEarly : Malformed {
    EndsEarly() : Malformed("it ends too early") {}
};

/// Reads consecutive pickles from a buffer, and owns their values. The values may form reference
/// cycles.
class Reader {
public:
    /// `where` names the file in errors about limits.
    Reader(std::string_view bytes, std::string where) : m_bytes(bytes), m_where(std::move(where)) {}

    const Value& next();
    /// The byte offset at which the last pickle read ended.
    size_t position() const { return m_position; }
    /// Every "module.name" that the pickles so far refer to.
    const std::set<std::string>& globals() const { return m_globals; }
    const std::deque<Value>& values() const { return m_values; }
    const std::string& where() const { return m_where; }

private:
    class Machine;

    std::string_view m_bytes;
    std::string m_where;
    size_t m_position = 0;
    std::deque<Value> m_values;
    std::set<std::string> m_globals;
};

} // namespace bitpress::pickle
