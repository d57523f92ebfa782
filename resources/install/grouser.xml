<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-grouser">
    <comment>Grouser project</comment>
    <sub-class-of type="application/json"/>
    <icon name="grouser"/>
    <glob pattern="*.grouser"/>
  </mime-type>
  <mime-type type="application/x-grouser-run">
    <comment>Grouser run</comment>
    <sub-class-of type="application/json"/>
    <icon name="grouser"/>
    <glob pattern="*.grouser-run"/>
  </mime-type>
</mime-info>
