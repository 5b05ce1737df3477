<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="asmprism">
  <schema id="org.asmprism.AsmPrism" path="/org/asmprism/AsmPrism/">
    <key name="window-size" type="(ii)">
      <default>(1280, 800)</default>
      <summary>Width and height of the window</summary>
    </key>
    <key name="maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="program-share" type="d">
      <range min="0" max="1"/>
      <default>0.41</default>
      <summary>Share of the window’s width that the program takes</summary>
    </key>
    <key name="editor-share" type="d">
      <range min="0" max="1"/>
      <default>0.68</default>
      <summary>Share of the program’s height that the editor takes</summary>
    </key>
    <key name="zoom" type="i">
      <range min="70" max="300"/>
      <default>100</default>
      <summary>Text size in percent</summary>
    </key>
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>"system"</default>
      <summary>Light or dark style</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>Addresses of the files opened last, newest first</summary>
    </key>
    <key name="offer-first-lesson" type="b">
      <default>true</default>
      <summary>Whether to offer the first lesson at the start</summary>
    </key>
  </schema>
</schemalist>
