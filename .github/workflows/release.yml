# A tag such as v0.1.0 drafts a release of the program, the C library, the Python package and the web page.
# Started by hand, it only builds them.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest image that is not being retired, so that the program runs with the oldest C library.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      NAME: teem-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup update stable --no-self-update
      - name: Build the program
        run: |
          cargo build --release --locked -p teem
          mkdir -p dist "$NAME/completions"
          if [[ $RUNNER_OS == Windows ]]; then cp target/release/teem.exe "$NAME"; else cp target/release/teem "$NAME"; fi
          cp -R README.md CHANGELOG.md ARCHITECTURE.md LICENSE-* docs examples "$NAME"
          # The manual shows these pictures.
          mkdir -p "$NAME/crates/teem-app"
          cp -R crates/teem-app/gallery "$NAME/crates/teem-app"
          for shell in bash zsh fish powershell; do
            "$NAME/teem" completions "$shell" > "$NAME/completions/teem.$shell"
          done
          "$NAME/teem" scenes --schema > "$NAME/scene.schema.json"
          if [[ $RUNNER_OS == Windows ]]; then 7z a "dist/$NAME.zip" "$NAME"; else tar -czf "dist/$NAME.tar.gz" "$NAME"; fi
      - name: Build the C library
        run: |
          cargo build --release --locked -p teem-c
          library=teem-c-${{ matrix.target }}
          mkdir -p "$library/lib"
          cp -R crates/teem-c/include crates/teem-c/examples docs/c.md LICENSE-* "$library"
          find target/release -maxdepth 1 -name '*teem_c.*' ! -name '*.d' ! -name '*.rlib' -exec cp {} "$library/lib" \;
          if [[ $RUNNER_OS == Windows ]]; then 7z a "dist/$library.zip" "$library"; else tar -czf "dist/$library.tar.gz" "$library"; fi
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --manifest-path crates/teem-py/Cargo.toml --out dist --target-dir target/wheel
          target: ${{ matrix.target }}
          manylinux: "2_28"
      - name: Check that both give the bits that every other machine gives
        run: |
          python -m pip install dist/*.whl
          "$NAME/teem" verify ant-farm --ticks 200 --backend cpu
          "$NAME/teem" run ant-farm --ticks 1000 --backend cpu | awk '$1 == "hash" { print $2 }' > "$NAME.hash"
          python -c 'import teem; w = teem.World("ant-farm"); w.run(1000); print(w.hash())' >> "$NAME.hash"
          cp "$NAME.hash" dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: |
          scripts/web
          mkdir dist
          tar -czf dist/teem-web.tar.gz -C target/web site
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: dist

  sources:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep -qx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: cargo package --workspace --locked
      - run: cargo package --manifest-path crates/bevy_teem/Cargo.toml --no-verify --exclude-lockfile
      - run: pipx run maturin sdist --manifest-path crates/teem-py/Cargo.toml --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: sources
          path: dist

  draft:
    needs: [native, web, sources]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Compare the hashes of all machines
        run: |
          head dist/*.hash
          [[ $(cat dist/*.hash | tr -d '\r' | sort -u | wc -l) == 1 ]]
          rm dist/*.hash
      - name: Draft the release
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          (cd dist && sha256sum -- *) > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes dist/* SHA256SUMS
