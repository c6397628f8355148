import numpy as np
import pytest

from capt_gui.decoder.onnx_session import open_session
from capt_gui.errors import CaptError


def test_a_file_that_is_no_model_gets_a_plain_message():
    with pytest.raises(CaptError):
        open_session(b"not a model", threads=1)


def test_a_model_cannot_take_its_weights_from_another_file(tmp_path, monkeypatch):
    onnx = pytest.importorskip("onnx")
    make = onnx.helper
    monkeypatch.chdir(tmp_path)
    weights = onnx.numpy_helper.from_array(np.ones(4, np.float32), "w")
    (tmp_path / "weights.bin").write_bytes(weights.raw_data)
    onnx.external_data_helper.set_external_data(weights, "weights.bin")
    weights.ClearField("raw_data")
    x, y = (make.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [4]) for name in "xy")
    graph = make.make_graph([make.make_node("Add", ["x", "w"], ["y"])], "add", [x], [y], [weights])
    model = make.make_model(graph, ir_version=9, opset_imports=[make.make_opsetid("", 20)])
    with pytest.raises(CaptError):
        open_session(model.SerializeToString(), threads=1)
