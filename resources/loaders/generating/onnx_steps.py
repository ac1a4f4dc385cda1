"""The model runs on numpy and onnxruntime. Optimum loads this folder too, as it is."""

from typing import Any


class Graph:
    def __init__(self, file: Any) -> None:
        import onnxruntime

        self.session = onnxruntime.InferenceSession(str(file))
        self.inputs = {port.name: port.shape for port in self.session.get_inputs()}

    def run(self, inputs: dict[str, Any]) -> dict[str, Any]:
        names = [port.name for port in self.session.get_outputs()]
        return dict(zip(names, self.session.run(None, inputs), strict=True))


def load(model: dict[str, Any]) -> tuple[Graph, Graph | None]:
    """The decoder, and the encoder if there is one."""
    decoder, *others = (Graph(model["folder"] / name) for name in model["model_files"])
    return decoder, others[0] if others else None
