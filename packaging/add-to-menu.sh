#!/bin/sh
# Puts Companion in this user's application menu, and has it open hero and dungeon files.
# Run it again after moving the folder.
set -eu
here=$(dirname "$(readlink -f "$0")")
share=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$share/applications" "$share/icons/hicolor/scalable/apps" "$share/mime/packages"
cp "$here/companion.svg" "$share/icons/hicolor/scalable/apps/"
cp "$here/companion-files.xml" "$share/mime/packages/"
# A desktop entry unescapes its Exec line twice.
quoted=$(printf %s "$here/companion" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
{
    grep -v '^Exec=' "$here/companion.desktop"
    printf 'Exec="%s" %%f\n' "$quoted"
} > "$share/applications/companion.desktop"
# A desktop that lacks these tools still has the menu entry.
update-mime-database "$share/mime" || true
update-desktop-database "$share/applications" || true
