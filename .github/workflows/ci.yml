# Runs every check. To publish the book as well, set Settings > Pages > Source to GitHub Actions,
# and add the repository variable PUBLISH_BOOK with the value true.
name: CI

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      UV_PYTHON: "3.13" # as on Google Colab
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The git+file install clones this checkout.
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - name: Let bubblewrap make its namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run
      - uses: actions/upload-pages-artifact@v3
        with:
          path: _build/book

  laptops:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-2025
            chrome: C:\Program Files\Google\Chrome\Application\chrome.exe
          - os: macos-15
            chrome: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
          - os: macos-15-intel
            chrome: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      ARTLAB_CHROMIUM: ${{ matrix.chrome }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v6
      - name: Install as a student does
        run: uv run --no-dev --extra fast artlab start --copy-only
      - name: Start the course in a browser, and run the lectures
        run: uv run pytest tests/in_jupyterlab/test_course.py notebooks

  publish:
    needs: check
    if: >-
      vars.PUBLISH_BOOK == 'true' && github.event_name != 'pull_request' &&
      github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
