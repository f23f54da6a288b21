name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - name: Check that the tag is the version in Cargo.toml
        run: grep -F "version = \"${GITHUB_REF_NAME#v}\"" <(head -n 3 Cargo.toml)
      - run: rustup update stable
      - run: rustup target add ${{ matrix.target }}
      - run: pipx install maturin
      - run: scripts/release.sh ${{ matrix.target }}
      - if: matrix.target == 'x86_64-unknown-linux-gnu'
        run: node scripts/npm/pack.js dist
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.target }}
          path: dist
  github:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      # It stays a draft until the owner has switched publishing on. CONTRIBUTING.md says how.
      - run: gh release create "$GITHUB_REF_NAME" --draft="$IS_DRAFT" --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          IS_DRAFT: ${{ vars.PUBLISH != 'true' }}
  crate:
    needs: build
    if: vars.PUBLISH == 'true'
    runs-on: ubuntu-latest
    environment: release
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      - uses: rust-lang/crates-io-auth-action@v1
        id: auth
      - run: cargo publish --locked
        env:
          CARGO_REGISTRY_TOKEN: ${{ steps.auth.outputs.token }}
  wheels:
    needs: build
    if: vars.PUBLISH == 'true'
    runs-on: ubuntu-latest
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: mkdir wheels && mv dist/*.whl wheels
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: wheels
  npm:
    needs: build
    if: vars.PUBLISH == 'true'
    runs-on: ubuntu-latest
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      # Trusted publishing needs npm 11.5.1 or later, which comes with this Node.
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      # The launcher goes last, so that nobody can install it before its binaries.
      - run: for tarball in ./dist/skills-kit-[a-z]*.tgz ./dist/skills-kit-[0-9]*.tgz; do npm publish "$tarball"; done
