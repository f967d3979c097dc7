name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  make:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", targets: lint test demo }
          - { python: "3.11", targets: test-oldest }
          - { python: "3.x", targets: test-newest }
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - name: Add the locale and the program that some tests need
        run: sudo locale-gen de_DE.UTF-8 && sudo apt-get install -y moreutils
      - run: make ${{ matrix.targets }}

  other-systems:
    runs-on: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: pip install -e ".[test]"
      - run: pytest -q -n auto
      - run: pelican --fatal warnings
        working-directory: sample_site
