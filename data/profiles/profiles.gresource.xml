<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/clarena/profiles">
    <file>conservative.ini</file>
    <file>cpu.ini</file>
    <file>gpu.ini</file>
    <file>nvidia.ini</file>
    <file>small-gpu.ini</file>
  </gresource>
</gresources>
