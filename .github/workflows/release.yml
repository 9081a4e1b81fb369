name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64, binary: astar-lab }
          - { os: macos-14, name: macos-arm64, binary: astar-lab }
          - { os: windows-2022, name: windows-x86_64, binary: astar-lab.exe }
    runs-on: ${{ matrix.os }}
    env:
      FOLDER: astar-lab-${{ matrix.name }}
      BINARY: target/release/${{ matrix.binary }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 && rustup default 1.95
      - run: cargo build --release --locked
      - name: Solve a map with the binary
        run: echo 'S.G' | "$BINARY" solve -
      - name: Pack
        run: |
          mkdir "$FOLDER"
          cp "$BINARY" README.md LICENSE assets/fonts/OFL.txt "$FOLDER"
          tar czf "$FOLDER.tar.gz" "$FOLDER"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: "*.tar.gz"

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
