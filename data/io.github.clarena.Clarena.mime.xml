<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- Told by content, since other programs' files end in .jsonl too. -->
  <mime-type type="application/x-clarena-run">
    <comment>Clarena run</comment>
    <comment xml:lang="de">Clarena-Lauf</comment>
    <sub-class-of type="text/plain"/>
    <icon name="io.github.clarena.Clarena"/>
    <magic priority="70">
      <match type="string" offset="0" value='{"type":"run","format":'/>
    </magic>
  </mime-type>
</mime-info>
