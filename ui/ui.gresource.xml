<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/clarena/Clarena">
    <file>card.ui</file>
    <file>changes-view.ui</file>
    <file>check-choices.ui</file>
    <file>compatibility.ui</file>
    <file>detail.ui</file>
    <file>devices.ui</file>
    <file>failure.ui</file>
    <file>failures.ui</file>
    <file>history-row.ui</file>
    <file>history.ui</file>
    <file>matrix-row.ui</file>
    <file>range-row.ui</file>
    <file>results.ui</file>
    <file>roofline-view.ui</file>
    <file>sdk-list.ui</file>
    <file>sidebar.ui</file>
    <file>table-view.ui</file>
    <file>tuning-view.ui</file>
    <file>window.ui</file>
    <file alias="gtk/help-overlay.ui">shortcuts.ui</file>
    <file>style.css</file>
    <file alias="icons/scalable/apps/io.github.clarena.Clarena.svg">../data/io.github.clarena.Clarena.svg</file>
  </gresource>
</gresources>
