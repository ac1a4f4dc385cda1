#include "engine/formats/weights/pickle.h"

#include "engine/core/limits.h"
#include "engine/core/memory.h"

#include <bit>
#include <charconv>
#include <unordered_map>
#include <utility>

namespace bitpress::pickle {
namespace {

using Kind = Value::Kind;

constexpr int64_t stepsBetweenMemoryChecks = 1 << 19;

/// The opcodes of protocols 0 to 5, named as in Python's pickletools.
enum class Op : uint8_t {
    Mark = '(',
    Stop = '.',
    Pop = '0',
    PopMark = '1',
    Dup = '2',
    Float = 'F',
    Int = 'I',
    BinInt = 'J',
    BinInt1 = 'K',
    Long = 'L',
    BinInt2 = 'M',
    None = 'N',
    BinPersId = 'Q',
    Reduce = 'R',
    BinString = 'T',
    ShortBinString = 'U',
    Unicode = 'V',
    BinUnicode = 'X',
    Append = 'a',
    Build = 'b',
    Global = 'c',
    Dict = 'd',
    EmptyDict = '}',
    Appends = 'e',
    Get = 'g',
    BinGet = 'h',
    Inst = 'i',
    LongBinGet = 'j',
    List = 'l',
    EmptyList = ']',
    Obj = 'o',
    Put = 'p',
    BinPut = 'q',
    LongBinPut = 'r',
    SetItem = 's',
    Tuple = 't',
    EmptyTuple = ')',
    SetItems = 'u',
    BinFloat = 'G',
    BinBytes = 'B',
    ShortBinBytes = 'C',
    Proto = 0x80,
    NewObj = 0x81,
    Tuple1 = 0x85,
    Tuple2 = 0x86,
    Tuple3 = 0x87,
    NewTrue = 0x88,
    NewFalse = 0x89,
    Long1 = 0x8A,
    Long4 = 0x8B,
    ShortBinUnicode = 0x8C,
    BinUnicode8 = 0x8D,
    BinBytes8 = 0x8E,
    EmptySet = 0x8F,
    AddItems = 0x90,
    FrozenSet = 0x91,
    NewObjEx = 0x92,
    StackGlobal = 0x93,
    Memoize = 0x94,
    Frame = 0x95,
    ByteArray8 = 0x96,
};

template <typename Number>
Number parsed(std::string_view digits)
{
    Number number = 0; // stays 0 if the number is out of range
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
}

} // namespace

std::string_view Value::makerName() const
{
    return is(Kind::Object) && maker->is(Kind::Global) ? maker->text : std::string_view();
}

const Value* Value::find(std::string_view key) const
{
    for (const auto& [name, value] : entries) {
        if (name->is(Kind::Text) && name->text == key) {
            return value;
        }
    }
    return nullptr;
}

const Value& Value::argument(size_t position) const
{
    if (arguments == nullptr || position >= arguments->items.size()) {
        throw Malformed("an object lacks an argument");
    }
    return *arguments->items[position];
}

class Reader::Machine {
public:
    explicit Machine(Reader& reader) : m_reader(reader) {}

    const Value& run()
    {
        for (auto op = static_cast<Op>(number(1)); op != Op::Stop;
             op = static_cast<Op>(number(1))) {
            // Every instruction but a memo store counts toward the limit on values.
            const bool adds = op != Op::BinPut && op != Op::LongBinPut && op != Op::Memoize;
            requireWithin(Limit::PickledValues,
                          std::max(m_steps += adds ? 1 : 0, std::ssize(m_memo)), m_reader.m_where);
            if (adds && m_steps % stepsBetweenMemoryChecks == 0) {
                requireMemory(stepsBetweenMemoryChecks * int64_t{sizeof(Value)});
            }
            if (!pushLiteral(op) && !fillContainer(op) && !recordCall(op) && !keepBooks(op)) {
                throw Malformed("it has an instruction that pickles do not have");
            }
        }
        return *pop();
    }

private:
    std::string_view take(size_t size)
    {
        if (size > m_reader.m_bytes.size() - m_reader.m_position) {
            throw EndsEarly();
        }
        return m_reader.m_bytes.substr(
            std::exchange(m_reader.m_position, m_reader.m_position + size), size);
    }

    std::string_view line()
    {
        const size_t end = m_reader.m_bytes.find('\n', m_reader.m_position);
        const std::string_view text = take(end - m_reader.m_position);
        take(1);
        return text;
    }

    /// Reads an unsigned little-endian integer of `size` bytes.
    uint64_t number(size_t size)
    {
        uint64_t value = 0;
        const std::string_view bytes = take(size);
        for (size_t i = 0; i < size; ++i) {
            value |= uint64_t{static_cast<uint8_t>(bytes[i])} << (8 * i);
        }
        return value;
    }

    Value* make(Value value) { return &m_reader.m_values.emplace_back(std::move(value)); }

    bool push(Value value)
    {
        m_stack.push_back(make(std::move(value)));
        return true;
    }

    bool pushInteger(uint64_t bits) { return push({Kind::Integer, static_cast<int64_t>(bits)}); }

    bool pushText(std::string_view text)
    {
        requireMemory(std::ssize(text));
        return push({.kind = Kind::Text, .text{text}});
    }

    bool pushSigned(size_t size)
    {
        if (size == 0 || size > 8) {
            take(size);
            return size == 0 ? pushInteger(0) : push({});
        }
        const size_t spare = 64 - (8 * size);
        return pushInteger(static_cast<int64_t>(number(size) << spare) >> spare);
    }

    Value* top() const
    {
        if (m_stack.empty()) {
            throw Malformed("an instruction lacks its operand");
        }
        return m_stack.back();
    }

    Value* pop()
    {
        Value* value = top();
        m_stack.pop_back();
        return value;
    }

    std::vector<const Value*> popLast(size_t count)
    {
        if (count > m_stack.size()) {
            throw Malformed("an instruction lacks its operand");
        }
        std::vector<const Value*> values(m_stack.end() - static_cast<ptrdiff_t>(count),
                                         m_stack.end());
        m_stack.resize(m_stack.size() - count);
        return values;
    }

    std::vector<const Value*> popToMark()
    {
        if (m_marks.empty()) {
            throw Malformed("a list has no start");
        }
        const size_t mark = m_marks.back();
        m_marks.pop_back();
        return popLast(m_stack.size() - mark);
    }

    bool pushLiteral(Op op)
    {
        switch (op) {
        case Op::None:
            return push({});
        case Op::NewTrue:
        case Op::NewFalse:
            return pushInteger(op == Op::NewTrue ? 1 : 0);
        case Op::BinInt1:
            return pushInteger(number(1));
        case Op::BinInt2:
            return pushInteger(number(2));
        case Op::BinInt:
            return pushSigned(4);
        case Op::Long1:
            return pushSigned(number(1));
        case Op::Long4:
            return pushSigned(number(4));
        case Op::Int:
        case Op::Long:
            return pushInteger(parsed<int64_t>(line()));
        case Op::Float:
            return push({.kind = Kind::Real, .real = parsed<double>(line())});
        case Op::BinFloat: {
            uint64_t bits = 0;
            for (const char byte : take(8)) { // big-endian
                bits = (bits << 8) | static_cast<uint8_t>(byte);
            }
            return push({.kind = Kind::Real, .real = std::bit_cast<double>(bits)});
        }
        case Op::Unicode:
            return pushText(line());
        case Op::ShortBinString:
        case Op::ShortBinBytes:
        case Op::ShortBinUnicode:
            return pushText(take(number(1)));
        case Op::BinString:
        case Op::BinBytes:
        case Op::BinUnicode:
            return pushText(take(number(4)));
        case Op::BinUnicode8:
        case Op::BinBytes8:
        case Op::ByteArray8:
            return pushText(take(number(8)));
        default:
            return false;
        }
    }

    bool appendItems(const std::vector<const Value*>& items)
    {
        top()->items.insert(top()->items.end(), items.begin(), items.end());
        return true;
    }

    bool setEntries(const std::vector<const Value*>& keysAndValues)
    {
        for (size_t i = 0; i + 1 < keysAndValues.size(); i += 2) {
            top()->entries.emplace_back(keysAndValues[i], keysAndValues[i + 1]);
        }
        return true;
    }

    bool fillContainer(Op op)
    {
        switch (op) {
        case Op::EmptyList:
        case Op::EmptyTuple:
        case Op::EmptySet:
            return push({Kind::Sequence});
        case Op::List:
        case Op::Tuple:
        case Op::FrozenSet:
            return push({.kind = Kind::Sequence, .items = popToMark()});
        case Op::Tuple1:
        case Op::Tuple2:
        case Op::Tuple3: {
            const size_t count = static_cast<size_t>(op) - static_cast<size_t>(Op::Tuple1) + 1;
            return push({.kind = Kind::Sequence, .items = popLast(count)});
        }
        case Op::EmptyDict:
            return push({Kind::Mapping});
        case Op::Dict: {
            const std::vector<const Value*> keysAndValues = popToMark();
            return push({Kind::Mapping}) && setEntries(keysAndValues);
        }
        case Op::Append:
            return appendItems(popLast(1));
        case Op::Appends:
        case Op::AddItems:
            return appendItems(popToMark());
        case Op::SetItem:
            return setEntries(popLast(2));
        case Op::SetItems:
            return setEntries(popToMark());
        default:
            return false;
        }
    }

    Value global(std::string_view module, std::string_view name)
    {
        requireWithin(Limit::NameLength, std::ssize(module) + std::ssize(name), m_reader.m_where);
        m_globalBytes += std::ssize(module) + std::ssize(name); // the memo can repeat long names
        requireWithin(Limit::DescriptionBytes, m_globalBytes, m_reader.m_where);
        const auto known = m_reader.m_globals.insert(std::string(module) + "." + std::string(name));
        return {.kind = Kind::Global, .text = *known.first};
    }

    Value globalOnLines()
    {
        const std::string_view module = line();
        return global(module, line());
    }

    bool pushObject(const Value* maker, const Value* arguments)
    {
        return push({.kind = Kind::Object, .maker = maker, .arguments = arguments});
    }

    bool recordCall(Op op)
    {
        switch (op) {
        case Op::Global:
            return push(globalOnLines());
        case Op::StackGlobal: {
            const std::vector<const Value*> names = popLast(2);
            return push(global(names[0]->text, names[1]->text));
        }
        case Op::Reduce:
        case Op::NewObj:
        case Op::NewObjEx: {
            const std::vector<const Value*> call = popLast(op == Op::NewObjEx ? 3 : 2);
            return pushObject(call[0], call[1]);
        }
        case Op::Inst: {
            const Value* maker = make(globalOnLines());
            return pushObject(maker, make({.kind = Kind::Sequence, .items = popToMark()}));
        }
        case Op::Obj: {
            const std::vector<const Value*> call = popToMark();
            return !call.empty() &&
                   pushObject(call[0],
                              make({.kind = Kind::Sequence, .items{call.begin() + 1, call.end()}}));
        }
        case Op::Build: {
            const Value* state = pop();
            top()->state = state;
            return true;
        }
        case Op::BinPersId:
            return push({.kind = Kind::Persistent, .arguments = pop()});
        default:
            return false;
        }
    }

    void recall(uint64_t key)
    {
        const auto found = m_memo.find(key);
        if (found == m_memo.end()) {
            throw Malformed("it refers to an object that it does not hold");
        }
        m_stack.push_back(found->second);
    }

    bool keepBooks(Op op)
    {
        switch (op) {
        case Op::Proto:
        case Op::Frame:
            take(op == Op::Proto ? 1 : 8);
            return true;
        case Op::Mark:
            m_marks.push_back(m_stack.size());
            return true;
        case Op::Pop:
            pop();
            return true;
        case Op::PopMark:
            popToMark();
            return true;
        case Op::Dup:
            m_stack.push_back(top());
            return true;
        case Op::Put:
            m_memo[parsed<uint64_t>(line())] = top();
            return true;
        case Op::BinPut:
        case Op::LongBinPut:
            m_memo[number(op == Op::BinPut ? 1 : 4)] = top();
            return true;
        case Op::Memoize:
            m_memo.insert_or_assign(m_memo.size(), top());
            return true;
        case Op::Get:
            recall(parsed<uint64_t>(line()));
            return true;
        case Op::BinGet:
        case Op::LongBinGet:
            recall(number(op == Op::BinGet ? 1 : 4));
            return true;
        default:
            return false;
        }
    }

    Reader& m_reader;
    int64_t m_steps = 0;
    int64_t m_globalBytes = 0;
    std::vector<Value*> m_stack;
    std::vector<size_t> m_marks;
    std::unordered_map<uint64_t, Value*> m_memo;
};

const Value& Reader::next()
{
    return Machine(*this).run();
}

} // namespace bitpress::pickle
