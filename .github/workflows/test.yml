name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.os }}, Node ${{ matrix.node }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, node: "20.19" }
          - { os: windows-latest, node: "22" }
          - { os: macos-latest, node: "24" }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: 10.0.x
      - run: npm ci --ignore-scripts --no-audit --no-fund
      - run: npm run lint
      - run: npm run typecheck
      - run: npm run api -- --check
        if: runner.os == 'Linux'
      - run: npm test
      - run: npm run test:install
      - run: dotnet tool restore
      - run: dotnet csharpier check .

  # A job's condition cannot read secrets, so this job tells the next whether there are any.
  licence:
    name: Look for a Unity licence
    runs-on: ubuntu-latest
    timeout-minutes: 5
    outputs:
      supplied: ${{ steps.look.outputs.supplied }}
    steps:
      - id: look
        env:
          SUPPLIED: ${{ secrets.UNITY_SERIAL != '' && secrets.UNITY_EMAIL != '' && secrets.UNITY_PASSWORD != '' }}
        run: echo "supplied=$SUPPLIED" >> "$GITHUB_OUTPUT"

  # Follows docs/getting-started.md in a new project, in GameCI's image of the editor.
  verify:
    name: Verify in Unity ${{ matrix.unity }}
    needs: licence
    if: needs.licence.outputs.supplied == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container: unityci/editor:ubuntu-${{ matrix.unity }}-base-3
    # A licence allows only a few activations at a time.
    concurrency: unity-licence-${{ matrix.unity }}
    strategy:
      fail-fast: false
      max-parallel: 1
      matrix:
        unity: [2021.3.45f2, 6000.0.58f2]
    env:
      GAME: /tmp/My Game
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
      - name: Install the C++ library that PuerTS's V8 is built with
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends libc++1 libc++abi1
      - run: npm ci --ignore-scripts --no-audit --no-fund
      - run: node scripts/build.mjs --library
      - name: Activate the licence, and make a project
        id: activate
        env:
          UNITY_SERIAL: ${{ secrets.UNITY_SERIAL }}
          UNITY_EMAIL: ${{ secrets.UNITY_EMAIL }}
          UNITY_PASSWORD: ${{ secrets.UNITY_PASSWORD }}
        run: >
          unity-editor -quit -nographics -logFile - -createProject "$GAME"
          -serial "$UNITY_SERIAL" -username "$UNITY_EMAIL" -password "$UNITY_PASSWORD"
      - run: node dist/tools/cli.js init "$GAME" --download-puerts
      - run: node dist/tools/cli.js doctor "$GAME"
      - run: xvfb-run -a node dist/tools/cli.js verify "$GAME" --unity "$UNITY_PATH/Editor/Unity" --timeout 30 --report puerfsm-verify.txt
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: verify-${{ matrix.unity }}
          path: puerfsm-verify.txt
          if-no-files-found: ignore
      - name: Return the licence
        if: always() && steps.activate.outcome != 'skipped'
        env:
          UNITY_EMAIL: ${{ secrets.UNITY_EMAIL }}
          UNITY_PASSWORD: ${{ secrets.UNITY_PASSWORD }}
        # In a new project, since Unity would stop at a compile error in the other.
        run: >
          unity-editor -quit -nographics -logFile - -createProject /tmp/Empty
          -returnlicense -username "$UNITY_EMAIL" -password "$UNITY_PASSWORD"
