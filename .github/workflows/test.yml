name: Tests
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      options: --init
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$PWD" && .ci/run
