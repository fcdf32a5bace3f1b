<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/clarena">
    <file alias="architectures.ini">../architectures.ini</file>
  </gresource>
  <gresource prefix="/io/github/clarena/profiles">
    <file>amd.ini</file>
    <file>arc.ini</file>
    <file>cdna.ini</file>
    <file>cdna4.ini</file>
    <file>conservative.ini</file>
    <file>cpu-avx512.ini</file>
    <file>cpu-neon.ini</file>
    <file>cpu.ini</file>
    <file>gcn5.ini</file>
    <file>gpu.ini</file>
    <file>h200.ini</file>
    <file>hopper.ini</file>
    <file>intel.ini</file>
    <file>iris-xe.ini</file>
    <file>lanes-images.ini</file>
    <file>lanes.ini</file>
    <file>nvidia.ini</file>
    <file>rdna2.ini</file>
    <file>rdna3.ini</file>
    <file>rdna4.ini</file>
    <file>small-gpu.ini</file>
  </gresource>
</gresources>
