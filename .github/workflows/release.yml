name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    uses: ./.github/workflows/test.yml

  release:
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rust-src
      - run: cargo xtask package
      - run: cargo xtask dist
      - name: Check that the tag is the crates' version
        run: test -f "dist/temblor-${GITHUB_REF_NAME#v}-psp.zip"
      - run: cargo xtask web
      - run: cd dist/web && zip -r "../temblor-${GITHUB_REF_NAME#v}-web.zip" .
      - name: Attach the zips to the tag
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/*.zip --clobber
