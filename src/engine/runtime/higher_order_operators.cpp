// Operators that run subgraphs: conditions, loops, and the wrappers left by `with` blocks.

#include "engine/runtime/aten.h"
#include "engine/runtime/kernel.h"
#include "engine/runtime/program.h"

#include <ATen/autocast_mode.h>
#include <ATen/ops/stack.h>
#include <c10/util/ScopeExit.h>

namespace bitpress {
namespace {

std::shared_ptr<const Program> bodyOf(const Node& node, size_t index = 0)
{
    return std::make_shared<Program>(*node.subgraphs().at(index));
}

/// The arguments from `first` on, with lists flattened.
Values operandsFrom(const Values& arguments, size_t first)
{
    Values operands;
    for (size_t i = first; i < arguments.size(); ++i) {
        const Values items =
            arguments[i].isList() ? arguments[i].toListRef().vec() : Values{arguments[i]};
        operands.insert(operands.end(), items.begin(), items.end());
    }
    return operands;
}

bool isTrue(const c10::IValue& value)
{
    return value.isTensor() ? value.toTensor().is_nonzero() : value.toScalar().toBool();
}

/// (enabled, body, operands…)
Kernel withGradMode(const Node& node)
{
    return [body = bodyOf(node)](const Values& arguments, const Job& job) {
        const c10::AutoGradMode mode(c10::GradMode::is_enabled() && arguments.at(0).toBool());
        return body->run(operandsFrom(arguments, 2), job);
    };
}

/// (device type, dtype, enabled, cache enabled, body, operands…)
Kernel withAutocast(const Node& node)
{
    return [body = bodyOf(node)](const Values& arguments, const Job& job) {
        using namespace at::autocast;
        const c10::DeviceType device = computeDevice().type();
        const auto restore = c10::make_scope_exit(
            [device, enabled = is_autocast_enabled(device), dtype = get_autocast_dtype(device)] {
                set_autocast_enabled(device, enabled);
                set_autocast_dtype(device, dtype);
                clear_cache();
            });
        if (arguments.at(0).toStringRef() == c10::DeviceTypeName(device, /*lower_case=*/true)) {
            set_autocast_enabled(device, arguments.at(2).toBool());
            if (!arguments[1].isNone()) {
                set_autocast_dtype(device, arguments[1].toScalarType());
            }
        }
        return body->run(operandsFrom(arguments, 5), job);
    };
}

/// (predicate, true body, false body, operands)
Kernel condition(const Node& node)
{
    return [yes = bodyOf(node, 0), no = bodyOf(node, 1)](const Values& arguments, const Job& job) {
        return (isTrue(arguments.at(0)) ? yes : no)->run(operandsFrom(arguments, 3), job);
    };
}

/// (test, body, carried values, further operands)
Kernel whileLoop(const Node& node)
{
    return
        [test = bodyOf(node, 0), body = bodyOf(node, 1)](const Values& arguments, const Job& job) {
            Values state = operandsFrom(arguments, 2);
            Values carried = operandsFrom({arguments.at(2)}, 0);
            while (isTrue(test->run(state, job).at(0))) {
                job.checkStop();
                carried = body->run(state, job);
                for (size_t i = 0; i < carried.size(); ++i) {
                    state.at(i) = carried[i];
                }
            }
            return carried;
        };
}

/// Runs the body on each row of `walked`. Its first results replace the `carried` values, and the
/// others are stacked.
Values walkRows(const Program& body, Values carried, const Values& walked, const Values& further,
                const Job& job)
{
    std::vector<std::vector<at::Tensor>> columns;
    for (int64_t row = 0; row < walked.at(0).toTensor().size(0); ++row) {
        Values operands = carried;
        for (const c10::IValue& rows : walked) {
            operands.emplace_back(rows.toTensor().select(0, row));
        }
        operands.insert(operands.end(), further.begin(), further.end());
        const Values results = body.run(operands, job);
        for (size_t i = 0; i < carried.size(); ++i) {
            carried[i] = results.at(i);
        }
        columns.resize(results.size() - carried.size());
        for (size_t i = 0; i < columns.size(); ++i) {
            columns[i].push_back(results[carried.size() + i].toTensor());
        }
    }
    for (const std::vector<at::Tensor>& column : columns) {
        carried.emplace_back(at::stack(column));
    }
    return carried;
}

/// (body, tensors to walk along their first axis, further operands)
Kernel mapRows(const Node& node)
{
    return [body = bodyOf(node)](const Values& arguments, const Job& job) {
        return walkRows(*body, {}, operandsFrom({arguments.at(1)}, 0), operandsFrom(arguments, 2),
                        job);
    };
}

/// (body, carried values, tensors to walk along their first axis, further operands)
Kernel scanRows(const Node& node)
{
    return [body = bodyOf(node)](const Values& arguments, const Job& job) {
        return walkRows(*body, operandsFrom({arguments.at(1)}, 0),
                        operandsFrom({arguments.at(2)}, 0), operandsFrom(arguments, 3), job);
    };
}

} // namespace

Builtins higherOrderOperators()
{
    return {
        {"higher_order.wrap_with_set_grad_enabled", withGradMode},
        {"higher_order.wrap_with_autocast", withAutocast},
        {"higher_order.cond", condition},
        {"higher_order.while_loop", whileLoop},
        {"higher_order.map_impl", mapRows},
        {"higher_order.scan", scanRows},
    };
}

} // namespace bitpress
