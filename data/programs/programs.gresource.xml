<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/clarena/programs">
    <file>boinc.ini</file>
    <file>darktable.ini</file>
    <file>ffmpeg.ini</file>
    <file>folding.ini</file>
    <file>gegl.ini</file>
    <file>gimp.ini</file>
    <file>gromacs.ini</file>
    <file>hashcat.ini</file>
    <file>jellyfin.ini</file>
    <file>katago.ini</file>
    <file>libreoffice.ini</file>
    <file>llama.cpp.ini</file>
    <file>opencv.ini</file>
    <file>openmm.ini</file>
    <file>resolve.ini</file>
  </gresource>
</gresources>
