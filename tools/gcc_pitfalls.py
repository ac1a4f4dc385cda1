"""A clang-tidy check for code that GCC 12 to 16 compile wrongly.

In `Outer{{owner, constant}, mayThrow()}`, they destroy `owner` twice if the later initializer
throws. The same goes for an inner aggregate that is left out. Naming its type, as in
`Outer{Inner{owner, constant}, mayThrow()}`, avoids it, and so does computing the rest beforehand.
"""

import json

MOST_MEMBERS = 20


def of_class(matcher: str) -> str:
    return f"hasType(hasUnqualifiedDesugaredType(recordType(hasDeclaration({matcher}))))"


# The matchers cannot ask for a destructor, so any class counts, but for the usual ones without.
OWNING_TYPE = of_class(
    'recordDecl(unless(hasAnyName("basic_string_view", "Estimate")), '
    'unless(classTemplateSpecializationDecl(hasName("optional"), '
    "hasTemplateArgument(0, refersToType(builtinType())))))"
)
# An empty string or container holds no memory, so destroying it twice does no harm.
EMPTY = (
    "cxxConstructExpr(argumentCountIs(0), hasDeclaration(cxxConstructorDecl(ofClass("
    'matchesName("^::(std::.*|bitpress::Message)$")))))'
)
# The standard library's other failures are lack of memory, which would end in any case.
THROWING = (
    "functionDecl(unless(isNoThrow()), unless(isImplicit()), "
    'anyOf(unless(matchesName("^::std::")), hasName("at")))'
)


def query() -> str:
    call = f"anyOf(callExpr(callee({THROWING})), cxxConstructExpr(hasDeclaration({THROWING})))"
    owner = f"expr({OWNING_TYPE}, unless(initListExpr()), unless({EMPTY}))"
    lines = [
        f"let throws expr(anyOf(expr({call}), hasDescendant(expr({call}))))",
        f"let owner {owner}",
        "let inner initListExpr(anyOf(has(owner), has(initListExpr(has(owner)))), "
        "hasType(hasUnqualifiedDesugaredType(recordType())))",
    ]
    pairs = [
        f"allOf(hasInit({i}, inner), anyOf(unless(anything()), "
        + ", ".join(f"hasInit({j}, throws)" for j in range(i + 1, MOST_MEMBERS))
        + "))"
        for i in range(MOST_MEMBERS - 1)
    ]
    record = "hasType(hasUnqualifiedDesugaredType(recordType()))"
    lines.append(f'match initListExpr({record}, anyOf({", ".join(pairs)})).bind("outer")')
    return "\n".join(lines)


def configuration() -> str:
    """For clang-tidy's --config, on top of .clang-tidy."""
    message = "GCC destroys an inner aggregate twice if this throws; see tools/gcc_pitfalls.py"
    check = {
        "Name": "nested-aggregate",
        "Query": query(),
        "Diagnostic": [{"BindName": "outer", "Message": message, "Level": "Warning"}],
    }
    return json.dumps({"InheritParentConfig": True, "Checks": "custom-*", "CustomChecks": [check]})
