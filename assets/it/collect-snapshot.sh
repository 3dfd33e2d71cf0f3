#!/bin/sh
# Copies this user's published snapshot into a shared folder, for `grantwatch fleet`.
# Run it as the user, from a launch agent or an MDM script in the user's context: it needs no more rights.
set -eu

fail() {
  echo "collect-snapshot: $1" >&2
  exit 2
}

[ $# -eq 1 ] || fail "usage: collect-snapshot.sh FOLDER"
[ -d "$1" ] || fail "$1 is not a folder; is the share mounted?"
snapshot="$HOME/Library/Application Support/Grantwatch/snapshot.json"
[ ! -L "$snapshot" ] || fail "$snapshot is a link"
[ -f "$snapshot" ] || fail "there is no snapshot; is PublishSnapshot on?"

# Two Macs can have one name, so the serial number comes first.
serial=$(sed -n 's/^ *"serial": "\([A-Za-z0-9]*\)",$/\1/p' "$snapshot" | head -n 1)
name="${serial:-$(uname -n)}-$(id -un).json"

# fleet passes over hidden files, so it never sees half a copy.
cat "$snapshot" >"$1/.$name"
mv -f "$1/.$name" "$1/$name"
