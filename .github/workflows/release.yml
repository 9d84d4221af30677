name: Release

# A tag drafts a release. A run by hand only builds and checks its files.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions: {}

jobs:
  build:
    strategy:
      matrix:
        include:
          - {processor: x86_64, runner: ubuntu-24.04}
          - {processor: aarch64, runner: ubuntu-24.04-arm}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    permissions:
      contents: read
    env:
      PROCESSOR: ${{ matrix.processor }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Hold the tag against Cargo.toml
        if: github.ref_type == 'tag'
        run: grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      # In a manylinux container, so that the program runs with an older C library than the runner's.
      - uses: PyO3/maturin-action@v1
        with:
          maturin-version: v1.17.3
          target: ${{ matrix.processor }}
          manylinux: "2_28"
          args: --release --locked --out wheels
      - run: .ci/check-wheel wheels/*.whl
      - name: Pack the wheel's program by itself
        run: |
          mkdir dist program
          cp wheels/*.whl dist
          unzip -j wheels/*.whl '*.data/scripts/casebook' -d program
          chmod +x program/casebook
          cp LICENSE-* program
          tar -czf "dist/casebook-$PROCESSOR-linux.tar.gz" -C program casebook LICENSE-APACHE LICENSE-MIT
      - name: Pack the skills
        if: matrix.processor == 'x86_64'
        run: |
          program/casebook skills --out casebook-skills
          cp LICENSE-* casebook-skills
          tar -czf dist/casebook-skills.tar.gz casebook-skills
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.processor }}
          path: dist
          if-no-files-found: error

  # Apart from the build, so that the job which can write runs none of the repository's code.
  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- *.whl *.tar.gz > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
