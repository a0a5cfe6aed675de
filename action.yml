name: lanefuzz
description: Fuzz LLVM's vector code generation for one night, for a part of one, or for a pull request
inputs:
  step:
    description: all, or shard and then finish, or pull-request
    default: all
  shard:
    description: For the step shard, a name that no other shard has
    default: "1"
  shards:
    description: How many shards there are. If their names are 1, 2 and so on, they share out LLVM's tests
    default: "1"
  base:
    description: For the step pull-request, the commit in llvm-source that the change is made on
    default: HEAD^
  time:
    description: How long to fuzz. A job ends after 6 hours, the builds included
    default: 1h
  llvm-source:
    description: An LLVM checkout to build. Without one, the packaged LLVM is tested
    default: ""
  llvm-version:
    description: Which packaged LLVM to test, a number or main. From 22 on, the job must run in Debian
    default: ""
  known:
    description: A file of known bugs, to mute
    default: ""
  fail-on:
    description: What makes the night red
    default: regression,reopened
  options:
    description: More options for lanefuzz run, separated by spaces, such as --target rvv
    default: ""
  name:
    description: Tells apart several campaigns of one repository
    default: lanefuzz
runs:
  using: composite
  steps:
    # A cache cannot be overwritten. So each night saves under a new key, and
    # restores the latest with the same prefix.
    - uses: actions/cache/restore@v5
      with:
        path: lanefuzz-state
        key: ${{ inputs.name }}-state-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: ${{ inputs.name }}-state-
    - if: inputs.step == 'finish'
      uses: actions/download-artifact@v7
      with:
        pattern: ${{ inputs.name }}-shard-*
        path: lanefuzz-shards
        merge-multiple: true
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/github.sh"'
      env:
        GH_TOKEN: ${{ github.token }}
        NAME: ${{ inputs.name }}
        STEP: ${{ inputs.step }}
        SHARD: ${{ inputs.shard }}
        SHARDS: ${{ inputs.shards }}
        BASE: ${{ inputs.base }}
        TIME: ${{ inputs.time }}
        LLVM_SOURCE: ${{ inputs.llvm-source }}
        LLVM_VERSION: ${{ inputs.llvm-version }}
        KNOWN: ${{ inputs.known }}
        FAIL_ON: ${{ inputs.fail-on }}
        OPTIONS: ${{ inputs.options }}
    - if: always()
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/github.sh" pack'
      env:
        STEP: ${{ inputs.step }}
        SHARD: ${{ inputs.shard }}
    - if: always() && inputs.step == 'shard'
      uses: actions/upload-artifact@v6
      with:
        name: ${{ inputs.name }}-shard-${{ inputs.shard }}
        path: lanefuzz-shards/*.tar
        retention-days: 2
        overwrite: true
    - if: always() && (inputs.step == 'all' || inputs.step == 'finish')
      uses: actions/cache/save@v5
      with:
        path: lanefuzz-state
        key: ${{ inputs.name }}-state-${{ github.run_id }}-${{ github.run_attempt }}
    # A cache expires after 7 days without use. This copy outlasts it.
    - if: always() && (inputs.step == 'all' || inputs.step == 'finish')
      uses: actions/upload-artifact@v6
      with:
        name: ${{ inputs.name }}-state
        path: lanefuzz-state.tar
        retention-days: 30
        overwrite: true
    - if: always() && inputs.step != 'shard'
      uses: actions/upload-artifact@v6
      with:
        name: ${{ inputs.name }}-report
        path: lanefuzz-report
        overwrite: true
