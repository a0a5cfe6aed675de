name: Nightly
on:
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
    timeout-minutes: 355
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with:
          step: shard
          shard: ${{ matrix.shard }}
          time: 2h
  finish:
    needs: shard
    if: always()
    runs-on: ubuntu-24.04
    timeout-minutes: 355
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with:
          step: finish
