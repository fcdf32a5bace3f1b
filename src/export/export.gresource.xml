<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/clarena/export">
    <file>report.css</file>
    <file>bug-report/reproducer-helpers.h</file>
  </gresource>
</gresources>
