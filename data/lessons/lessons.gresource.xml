<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/texelbench/lessons">
    <file>01-texels.texlesson</file>
    <file>02-vertices.texlesson</file>
    <file>03-wrap-modes.texlesson</file>
    <file>04-clamp.texlesson</file>
    <file>05-magnification.texlesson</file>
    <file>06-aliasing.texlesson</file>
    <file>07-pyramid.texlesson</file>
    <file>08-footprint.texlesson</file>
    <file>09-six-filters.texlesson</file>
    <file>10-anisotropy.texlesson</file>
    <file>11-uploading.texlesson</file>
    <file>12-seams.texlesson</file>
    <file>13-overlap.texlesson</file>
    <file>14-atlases.texlesson</file>
    <file>15-gpus.texlesson</file>
  </gresource>
</gresources>
