"""Opens ONNX models so that they cost nothing while idle and print nothing."""

from pathlib import Path

import onnxruntime

FATAL_ONLY = 4


def open_session(path: Path, threads: int = 0) -> onnxruntime.InferenceSession:
    """`threads` of 0 means one for each physical core."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = FATAL_ONLY
    # Spinning threads would take the processor from the emulator and the desk between screens.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
