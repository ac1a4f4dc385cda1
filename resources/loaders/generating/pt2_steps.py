"""The model runs on numpy and torch. As loaded, it unpacks its weights at every step, so it is
slower than the original; torch.compile avoids that.
"""

import json
from typing import Any


class Graph:
    def __init__(self, program: Any, ports: dict[str, Any]) -> None:
        self.module, self.outputs = program.module(), ports["outputs"]
        values = program.graph.find_nodes(op="placeholder")[-len(ports["inputs"]) :]
        self.inputs = {
            name: list(value.meta["val"].shape)
            for name, value in zip(ports["inputs"], values, strict=True)
        }

    def run(self, inputs: dict[str, Any]) -> dict[str, Any]:
        import torch

        with torch.no_grad():
            results = self.module(*(torch.from_numpy(inputs[name]) for name in self.inputs))
        return {name: t.contiguous().numpy() for name, t in zip(self.outputs, results, strict=True)}


def load(model: dict[str, Any]) -> tuple[Graph, Graph | None]:
    """The decoder, and the encoder if the file has one."""
    import torch.ao.quantization.fx._decomposed  # noqa: F401, defines the operators of static int8
    from torch.export.pt2_archive._package import load_pt2

    archive = load_pt2(str(model["folder"] / model["model_file"]))
    programs, ports = (
        archive.exported_programs,
        json.loads(archive.extra_files["bitpress_ports.json"]),
    )
    encoder = Graph(programs["encoder"], ports["encoder"]) if "encoder" in ports else None
    return Graph(programs["model"], ports), encoder
