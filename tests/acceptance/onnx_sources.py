"""Existing ONNX files as sources, beside their PyTorch models and their publishers' files."""
