#include "engine/graph/trail.h"

#include <algorithm>

namespace bitpress {

Trail Trail::before(Operators operators, size_t operand) const
{
    const bool matches = node() != nullptr && std::ranges::count(operators, node()->op()) > 0;
    std::vector<ValueRef> reads = matches ? node()->reads() : std::vector<ValueRef>();
    std::erase_if(reads, [](const ValueRef& read) { return read.kind != ValueKind::Tensor; });
    return to(operand < reads.size() ? reads[operand].name : "");
}

Trail Trail::through(Operators operators) const
{
    Trail trail = *this;
    while (trail.before(operators) && !trail.before(operators, 1)) {
        trail = trail.before(operators);
    }
    return trail;
}

Trail Trail::beforeSwapOfHeads() const
{
    const Trail swapped = through({"aten.contiguous", "aten.clone"});
    const Trail source = swapped.before({"aten.transpose"});
    const auto axis = [&](const char* name) { return swapped.node()->integer(name, 0); };
    const bool swaps = source && std::min(axis("dim0"), axis("dim1")) == 1 &&
                       std::max(axis("dim0"), axis("dim1")) == 2;
    return swaps ? source : to("");
}

bool Trail::hasSizesOf(const Trail& other) const
{
    return *this && other && std::ranges::equal(sizes(), other.sizes(), &Symbolic::sameAs);
}

} // namespace bitpress
