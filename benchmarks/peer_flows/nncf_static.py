"""nncf_static.py FLOAT.onnx PHOTOS.csv OUTPUT.xml

NNCF with its defaults, on OpenVINO. It is spared the export to ONNX, and verifies nothing.
"""

import sys
from pathlib import Path

import nncf
import openvino

from peer_flows.photos import batches


def main() -> None:
    model, table, output = sys.argv[1:]
    samples = nncf.Dataset(list(batches(Path(table), 1)))
    openvino.save_model(nncf.quantize(openvino.Core().read_model(model), samples), output)


if __name__ == "__main__":
    main()
