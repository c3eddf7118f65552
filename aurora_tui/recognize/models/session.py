"""Opens ONNX models so that they cost nothing while idle and print nothing."""

from pathlib import Path

import onnxruntime

FATAL_ONLY = 4


def open_session(
    model: Path | bytes, threads: int = 0, *, pooled: bool = True
) -> onnxruntime.InferenceSession:
    """Open an ONNX model on the CPU.

    `threads` of 0 means one for each physical core. `pooled` buffers are kept for the next input.
    """
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_cpu_mem_arena = pooled
    options.log_severity_level = FATAL_ONLY
    # Spinning threads would take the processor from the emulator and the desk between screens.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
