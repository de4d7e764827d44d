<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="io.github.texelbench.Texelbench" path="/io/github/texelbench/Texelbench/">
    <key name="window-width" type="i">
      <range min="1" max="32767"/>
      <default>1280</default>
      <summary>The window’s width when it is not maximised</summary>
    </key>
    <key name="window-height" type="i">
      <range min="1" max="32767"/>
      <default>720</default>
      <summary>The window’s height when it is not maximised</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximised</summary>
    </key>
    <key name="show-welcome" type="b">
      <default>true</default>
      <summary>Whether a window with nothing to open offers the three ways in</summary>
    </key>
    <key name="engine" type="s">
      <default>'none'</default>
      <summary>The game engine for files that do not name their own</summary>
    </key>
    <key name="pixel-art" type="b">
      <default>false</default>
      <summary>Whether that engine has its usual settings for pixel art</summary>
    </key>
    <key name="show-controls" type="b">
      <default>true</default>
      <summary>Whether the sidebar of settings is shown</summary>
    </key>
    <key name="lesson-progress" type="a{sv}">
      <default>{}</default>
      <summary>For each built-in lesson’s number, the page to resume at and whether it has been finished</summary>
    </key>
  </schema>
</schemalist>
