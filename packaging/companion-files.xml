<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-companion-hero">
    <comment>Companion hero</comment>
    <comment xml:lang="ru">Герой «Спутника»</comment>
    <glob pattern="*.hero"/>
  </mime-type>
  <mime-type type="application/x-companion-dungeon">
    <comment>Companion dungeon</comment>
    <comment xml:lang="ru">Подземелье «Спутника»</comment>
    <glob pattern="*.dungeon"/>
  </mime-type>
</mime-info>
