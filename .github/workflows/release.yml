# On a tag such as v0.1.0: builds a wheel and an archive for each system, tests them, and drafts a release.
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
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      # Windows then needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: "2014" # glibc 2.17
          args: --release --locked --out wheels
      - name: Install the wheel
        run: |
          python -m pip install --no-index wheels/*.whl
          python -c 'import shutil; print("MIRROR_AUDIT=" + shutil.which("mirror-audit"))' >> "$GITHUB_ENV"
      - name: Run the fixtures through the installed binary
        # The container that builds for Linux leaves its own folder to root.
        run: 'cargo test --locked --target-dir "$RUNNER_TEMP/tests" --test cli -- cases:: stored::'
      - name: Pack the same binary as an archive
        env:
          NAME: mirror-audit-${{ github.ref_name }}-${{ matrix.target }}
        run: |
          mkdir -p dist "$NAME/completions"
          cp wheels/*.whl dist/
          cp -R "$MIRROR_AUDIT" LICENSE-APACHE LICENSE-MIT README.md CHANGELOG.md docs "$NAME/"
          mirror-audit man > "$NAME/mirror-audit.1"
          mirror-audit completions bash > "$NAME/completions/mirror-audit.bash"
          mirror-audit completions fish > "$NAME/completions/mirror-audit.fish"
          mirror-audit completions zsh > "$NAME/completions/_mirror-audit"
          mirror-audit completions powershell > "$NAME/completions/_mirror-audit.ps1"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$NAME.zip" "$NAME"
          else
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/

  draft:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release, with checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum mirror?audit-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md." mirror?audit-* SHA256SUMS
