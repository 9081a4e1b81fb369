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
          - { os: ubuntu-24.04, name: linux-x86_64, binary: astar-lab }
          - { os: macos-15, name: macos-arm64, binary: astar-lab }
          - { os: windows-2025, name: windows-x86_64, binary: astar-lab.exe }
    runs-on: ${{ matrix.os }}
    env:
      FOLDER: astar-lab-${{ matrix.name }}
      BINARY: target/release/${{ matrix.binary }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 && rustup default 1.95
      - run: cargo build --release --locked
      - name: Solve a map with the binary
        run: echo 'S.G' | "$BINARY" solve -
      - name: Check that it is under 60 MB
        run: test "$(wc -c <"$BINARY")" -lt 60000000
      - name: Pack
        run: |
          mkdir "$FOLDER"
          cp "$BINARY" README.md LICENSE assets/fonts/OFL.txt "$FOLDER"
          mkdir archives
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "archives/$FOLDER.zip" "$FOLDER"
          else
            tar czf "archives/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: archives/*

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: archives
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" archives/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
