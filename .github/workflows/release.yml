# Attaches an archive, a wheel and npm packages for each system to a draft release. It publishes to no registry.
name: Release

on:
  push:
    tags: ["v[0-9]+.*"]

permissions:
  contents: write

jobs:
  draft:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: taiki-e/create-gh-release-action@v1
        with:
          draft: true
          token: ${{ secrets.GITHUB_TOKEN }}

  build:
    needs: draft
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux, since a binary needs at least the C library that it was built with.
        system: [ubuntu-22.04, ubuntu-22.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@1.95.0
      - uses: taiki-e/upload-rust-binary-action@v1
        with:
          bin: mcp-inspect
          profile: dist
          locked: true
          include: README.md,LICENSE-MIT,LICENSE-APACHE
          checksum: sha256
          token: ${{ secrets.GITHUB_TOKEN }}
      - run: packaging/build packages
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: packages

  attach:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v5
      # Every system packs the same launcher, so one copy is kept.
      - run: |
          mkdir all
          find . -mindepth 2 -type f -not -path './all/*' -exec cp {} all \;
          cd all
          sha256sum -- *.whl *.tgz >packages.sha256
          gh release upload "$GITHUB_REF_NAME" -- *
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          GH_REPO: ${{ github.repository }}
