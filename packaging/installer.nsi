; The Windows installer, for one user and with no administrator.
; build.py defines VERSION, PROGRAM (the built folder), ICON and OUTPUT.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
!include MUI2.nsh
!include LogicLib.nsh
!include Integration.nsh

!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\TabletopCompanion"
Name "$(Title)"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Companion"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\companion.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Russian
LangString Title ${LANG_ENGLISH} "Companion"
LangString Title ${LANG_RUSSIAN} "Спутник"
LangString HeroFile ${LANG_ENGLISH} "Companion hero"
LangString HeroFile ${LANG_RUSSIAN} "Герой «Спутника»"
LangString DungeonFile ${LANG_ENGLISH} "Companion dungeon"
LangString DungeonFile ${LANG_RUSSIAN} "Подземелье «Спутника»"
LangString StillOpen ${LANG_ENGLISH} "Companion is open. Close it, and try again."
LangString StillOpen ${LANG_RUSSIAN} "«Спутник» открыт. Закройте его и повторите."

; Only what we installed is removed, by name: a portable `data` folder beside it holds campaigns.
!macro RemoveProgram
  ${Do}
    Delete "$INSTDIR\companion.exe"
    ${IfNot} ${FileExists} "$INSTDIR\companion.exe"
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
  Delete "$INSTDIR\companion-cli.exe"
  Delete "$INSTDIR\LICENSE.txt"
  RMDir /r "$INSTDIR\_internal"
!macroend

; So that such a file opens by a double click.
!macro Associate SUFFIX KIND
  WriteRegStr HKCU "Software\Classes\.${SUFFIX}" "" "TabletopCompanion.${SUFFIX}"
  WriteRegStr HKCU "Software\Classes\TabletopCompanion.${SUFFIX}" "" "${KIND}"
  WriteRegStr HKCU "Software\Classes\TabletopCompanion.${SUFFIX}\DefaultIcon" "" "$INSTDIR\companion.exe,0"
  WriteRegStr HKCU "Software\Classes\TabletopCompanion.${SUFFIX}\shell\open\command" "" '"$INSTDIR\companion.exe" "%1"'
!macroend

; The suffix is left alone if another program has taken it since.
!macro Dissociate SUFFIX
  DeleteRegKey HKCU "Software\Classes\TabletopCompanion.${SUFFIX}"
  ReadRegStr $0 HKCU "Software\Classes\.${SUFFIX}" ""
  ${If} $0 == "TabletopCompanion.${SUFFIX}"
    DeleteRegKey HKCU "Software\Classes\.${SUFFIX}"
  ${EndIf}
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${PROGRAM}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\$(Title).lnk" "$INSTDIR\companion.exe"
  CreateShortcut "$DESKTOP\$(Title).lnk" "$INSTDIR\companion.exe"
  WriteRegStr HKCU "${LISTED}" DisplayName "$(Title)"
  WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTED}" DisplayIcon "$INSTDIR\companion.exe"
  WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTED}" NoModify 1
  WriteRegDWORD HKCU "${LISTED}" NoRepair 1
  !insertmacro Associate hero "$(HeroFile)"
  !insertmacro Associate dungeon "$(DungeonFile)"
  ${NotifyShell_AssocChanged}
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\$(Title).lnk"
  Delete "$DESKTOP\$(Title).lnk"
  DeleteRegKey HKCU "${LISTED}"
  !insertmacro Dissociate hero
  !insertmacro Dissociate dungeon
  ${NotifyShell_AssocChanged}
SectionEnd
