<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pyssel-scene">
    <comment>Pyssel scene</comment>
    <sub-class-of type="text/plain"/>
    <icon name="pyssel"/>
    <glob pattern="*.scene"/>
    <magic><match type="string" offset="0" value=";;;; A Pyssel scene file."/></magic>
  </mime-type>
  <mime-type type="application/x-pyssel-project">
    <comment>Pyssel project</comment>
    <sub-class-of type="text/plain"/>
    <icon name="pyssel"/>
    <glob pattern="project.pyssel"/>
  </mime-type>
</mime-info>
