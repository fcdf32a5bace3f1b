<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/clarena/references">
    <file compressed="true">h200.jsonl</file>
  </gresource>
</gresources>
