#!/bin/sh
# Runs the Godot that `./dev godot` unpacks, with the libraries and the settings in its own folder.
here=$(dirname "$(readlink -f "$0")")
libraries="$here/root/usr/lib/x86_64-linux-gnu"
export GODOT_SILENCE_ROOT_WARNING=1 XDG_CACHE_HOME="$here/home" XDG_CONFIG_HOME="$here/home" XDG_DATA_HOME="$here/home"
exec "$libraries/ld-linux-x86-64.so.2" --library-path "$libraries:$libraries/pulseaudio" "$here/root/usr/bin/godot" "$@"
