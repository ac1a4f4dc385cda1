from typing import Any


def answer(model: dict[str, Any], calls: list[Any]) -> None:
    outputs, context = calls[0]
    names = dict(enumerate(model["class_names"]))
    tags = [names.get(index, str(index)) for index in outputs[0][0].argmax(-1)]
    if "encoding" not in context:
        print(*tags[: context.get("length")])
        return
    encoding, text = context["encoding"], context["texts"][0]
    spans: list[list[Any]] = []
    previous = "O"
    for word in sorted(set(encoding.word_ids) - {None}):
        tag = tags[encoding.word_to_tokens(word)[0]]  # a word's first token decides
        start, end = encoding.word_to_chars(word)
        if tag.startswith("I-") and tag[2:] == previous[2:]:
            spans[-1][2] = end
        elif tag != "O":
            spans.append([tag[2:] if tag[1:2] == "-" else tag, start, end])
        previous = tag
    for kind, start, end in spans:
        print(f"{text[start:end]}: {kind}")
    if not spans:
        print("no entity")
