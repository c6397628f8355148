"""From torch to the ONNX files of a model set."""

import copy
import re
import tempfile
import warnings
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from capt_gui.decoder.front_end import LONGEST_PIECE_FRAMES
from capt_gui.decoder.spectra import MEL_BANDS
from capt_gui.modelset.hmms import STATES
from capt_gui.training.encoder.fitting import Listener

_QUANTISED = re.compile("/(layers|downsample)")


def export_encoder(model: Listener) -> bytes:
    """With the layers' weights in eight bits; the small heads keep their precision."""
    with tempfile.TemporaryDirectory() as folder:
        exact, small = Path(folder, "exact.onnx"), Path(folder, "small.onnx")
        inputs = {"mel": torch.zeros(1, 100, MEL_BANDS)}
        encoder = copy.deepcopy(model.encoder)
        encoder.positions.weight.data = encoder.positions.weight[
            : LONGEST_PIECE_FRAMES // 2
        ].clone()
        _export(encoder, inputs, ["bottleneck", "log_posteriors", "detail"], exact)
        graph = onnx.load(exact)
        quantize_dynamic(
            graph,
            small,
            op_types_to_quantize=["MatMul"],
            nodes_to_exclude=[n.name for n in graph.graph.node if not _QUANTISED.match(n.name)],
            per_channel=True,
            reduce_range=True,  # processors without VNNI overflow on the full range
            weight_type=QuantType.QInt8,
        )
        return small.read_bytes()


def export_rater(model: Listener) -> bytes:
    with torch.no_grad():
        _, log_posteriors, detail = model.cpu().encoder(torch.zeros(1, 100, MEL_BANDS))
    inputs = {
        "detail": detail,
        "log_posteriors": log_posteriors,
        "phones": torch.arange(5)[None],
        "words": torch.arange(5)[None] // 2,
        "edges": torch.arange(5 * (STATES + 1)).reshape(1, 5, -1),
    }
    with tempfile.TemporaryDirectory() as folder:
        _export(model.rater, inputs, ["ratings"], Path(folder, "rater.onnx"))
        return Path(folder, "rater.onnx").read_bytes()


def _export(module: nn.Module, inputs: dict[str, Tensor], outputs: list[str], path: Path) -> None:
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module.cpu().eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: {1: f"{name}_length"} for name in [*inputs, *outputs]},
            opset_version=20,
            dynamo=False,
        )
