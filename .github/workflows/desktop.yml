# Builds and tests the desktop program on Windows and macOS, and attaches it to a release.
name: Desktop

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-latest, name: windows-x86_64, program: temblor.exe }
          - { runner: macos-latest, name: macos-arm64, program: temblor }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      # Tapes, configs and sources are compared byte for byte.
      - run: git config --global core.autocrlf false && git config --global core.symlinks true
      - uses: actions/checkout@v4
      - run: rustup update stable
      # These others need a PSP's tools, Linux's, or a browser.
      - run: cargo test --locked --workspace --exclude temblor-tests --exclude temblor-fuzz --exclude xtask
      - run: cargo build --locked --release
      - name: Play both built-in games
        run: |
          target/release/temblor --headless --frames 60 --game strike +map kasbah
          target/release/temblor --headless --frames 60 --game tower +tower_new 1
      - name: Pack
        run: |
          mkdir temblor packed
          cp target/release/${{ matrix.program }} LICENSE README.md temblor
          7z a packed/temblor-${{ matrix.name }}.zip temblor
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: packed

  attach:
    if: github.event_name == 'release'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release upload "$TAG" ./*.zip --clobber
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
