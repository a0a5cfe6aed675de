name: Nightly
on:
  # GitHub turns this off in a public repository after 60 days without activity.
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:
permissions:
  contents: read
  actions: read
# Two nights at once would each save a state that lacks the other's.
concurrency: lanefuzz-nightly
jobs:
  shard:
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      options: --init
    timeout-minutes: 355
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates zstd
      - uses: actions/checkout@v5
      - uses: ./
        with:
          llvm-version: main
          step: shard
          shard: ${{ matrix.shard }}
          shards: 4
          time: 2h
  finish:
    needs: shard
    if: always()
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      options: --init
    timeout-minutes: 355
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates zstd
      - uses: actions/checkout@v5
      - uses: ./
        with:
          llvm-version: main
          step: finish
