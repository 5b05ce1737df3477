<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/web">
    <file>figure.css</file>
    <file>figure.js</file>
  </gresource>
</gresources>
