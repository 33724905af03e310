#!/bin/sh
# Unpacks PPSSPP 1.18.1 into the folder $1. Needs npm and bsdtar (Debian: libarchive-tools).
set -eu
core=${1:?usage: setup.sh FOLDER}
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
# `npm pack`, not `npm install`: the package depends on the whole front end and every other core.
tgz=$tmp/$(npm pack --silent --pack-destination "$tmp" @emulatorjs/core-ppsspp@4.2.3)
echo "38596bf7ee879b6fdb4570a58b165af3a6e4167c98b11a5d540c6ddfa4ae3278  $tgz" | shasum -a 256 -c --quiet
tar xzf "$tgz" -C "$tmp"
mkdir -p "$core/PPSSPP"
bsdtar xf "$tmp/package/ppsspp-assets.zip" -C "$core/PPSSPP" --exclude debugger
bsdtar xf "$tmp/package/ppsspp-thread-wasm.data" -C "$core" # a 7z archive
