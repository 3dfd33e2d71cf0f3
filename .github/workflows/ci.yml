name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # The oldest supported Node, so that the set-up and the install check cover it.
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - name: Install what the sandbox and Electron tests use
        run: |
          sudo apt-get update
          sudo apt-get install --yes bubblewrap socat ripgrep dbus-x11 dunst
          sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
      - run: xvfb-run --auto-servernum dbus-run-session bash .ci/run

  macos:
    runs-on: macos-15
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: '>=24.15 <25'
      - run: npm test

      # Each later step answers a question of its own, so one failure does not hide the others.
      - name: Check the assumptions about macOS
        if: ${{ !cancelled() }}
        # Exit 3 says only that this runner's shell has no Full Disk Access.
        run: |
          npm run --silent cli -- doctor --report doctor-report.json || [ $? -eq 3 ]
          jq --exit-status 'all(.checks[]; .status != "fails")' doctor-report.json
      - name: Package the app and launch it
        id: launch
        if: ${{ !cancelled() }}
        run: |
          npm start
          history="$HOME/Library/Application Support/Grantwatch/history.db"
          for _ in $(seq 60); do [ -s "$history" ] || sleep 1; done
          test -s "$history"
          pgrep -x Grantwatch
      - name: Check the signature, the fuses and the refusal of arguments
        if: ${{ !cancelled() && steps.launch.outcome == 'success' }}
        run: |
          app=release/mac-arm64/Grantwatch.app
          codesign --verify --deep --strict --verbose=2 "$app"
          codesign --display --verbose=2 --entitlements - "$app"
          npx electron-fuses read --app "$app"
          test -z "$(ELECTRON_RUN_AS_NODE=1 "$app/Contents/MacOS/Grantwatch" --print '"ran as Node"')"
          status=0
          "$app/Contents/MacOS/Grantwatch" --remote-debugging-port=0 || status=$?
          test "$status" -eq 2
      - name: Build the dmg, zip and pkg
        if: ${{ !cancelled() }}
        run: npm run package
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: macos
          path: |
            doctor-report.json
            release/*.dmg
            release/*.pkg
            release/*.zip
