<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.bitpress.Bitpress</id>
  <name>Bitpress</name>
  <summary>Make trained models smaller and faster</summary>
  <developer_name>The Bitpress developers</developer_name>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later AND Apache-2.0</project_license>
  <description>
    <p>
      Open a checkpoint, tick the modules to quantize, and watch the accuracy while it calibrates.
      Bitpress exports for ONNX Runtime, PyTorch, llama.cpp, OpenVINO, TensorRT and ExecuTorch, and
      verifies each file before it hands it over.
    </p>
    <p>It also finds the layers that hurt most, and compares models side by side.</p>
  </description>
  <launchable type="desktop-id">org.bitpress.Bitpress.desktop</launchable>
  <provides>
    <binary>bitpress</binary>
    <binary>bitpress-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
