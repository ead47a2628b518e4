# The shards start from last night's corpus. The last job merges what they found and kept, judges it against last
# night's report, and caches both for the next.
name: Nightly

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:
    inputs:
      time:
        description: How long each shard runs
        default: 5h

permissions:
  contents: read

concurrency: nightly

defaults:
  run:
    shell: bash

jobs:
  package:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: ci/build package
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: build/*.deb

  campaign:
    needs: package
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 350
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3]
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: package
      - run: apt-get update -qq && apt-get install -qq -y --no-install-recommends ./*.deb
      - uses: actions/cache/restore@v4
        with:
          path: kept
          key: nightly-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: nightly-
      - name: Run a shard
        env:
          TIME: ${{ inputs.time || '5h' }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          OUT: parts/shard-${{ matrix.shard }}
        # Findings are judged once, after the merge.
        run: |
          mkdir -p kept/corpus parts && cp -r kept/corpus parts/corpus
          lockstep fuzz --time "$TIME" --seed "$GITHUB_RUN_ID" --shard "$SHARD" --keep-corpus parts/corpus \
            --out "$OUT" || (($? == 1))
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: part-${{ matrix.shard }}
          path: parts

  rules:
    needs: package
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 350
    strategy:
      fail-fast: false
      matrix:
        command: [prove, mutate]
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: package
      - run: apt-get update -qq && apt-get install -qq -y --no-install-recommends ./*.deb
      - env:
          COMMAND: ${{ matrix.command }}
        run: lockstep "$COMMAND" --out "parts/rules-$COMMAND" || (($? == 1))
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.command }}
          path: parts

  libfuzzer:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: libfuzzer/*/corpus
          key: libfuzzer-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: libfuzzer-
      - run: LOCKSTEP_LIBFUZZER_DIR=libfuzzer ci/libfuzzer 600
      - uses: actions/upload-artifact@v4
        if: ${{ failure() }}
        with:
          name: libfuzzer-failures
          path: |
            libfuzzer/*/log
            libfuzzer/*/failures

  report:
    needs: [package, campaign, rules]
    # A shard that failed is named in the report.
    if: ${{ !cancelled() && needs.package.result == 'success' }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: package
      - run: apt-get update -qq && apt-get install -qq -y --no-install-recommends ./*.deb
      - uses: actions/cache/restore@v4
        with:
          path: kept
          key: nightly-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: nightly-
      - uses: actions/download-artifact@v4
        with:
          pattern: part-*
          path: parts
          merge-multiple: true
      - name: Merge, and compare with last night
        id: merge
        run: |
          shopt -s nullglob
          baseline=()
          if [[ -e kept/report/report.json ]]; then baseline=(--baseline kept/report); fi
          status=0
          lockstep report parts/shard-* parts/rules-* --out report "${baseline[@]}" || status=$?
          # As a baseline, a night that lacks a shard would make that shard's findings new again.
          if ((status < 2)); then echo whole=true >>"$GITHUB_OUTPUT"; fi
          exit "$status"
      - name: Keep the corpus and the report
        id: keep
        if: ${{ !cancelled() && steps.merge.outputs.whole == 'true' }}
        run: |
          cat report/summary.md >>"$GITHUB_STEP_SUMMARY"
          lockstep minimise parts/corpus
          rm -rf kept && mkdir kept && cp -r parts/corpus report kept
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && steps.keep.outcome == 'success' }}
        with:
          path: kept
          key: nightly-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report
