name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # The test servers are installed and started as root.
    container:
      image: node:20-bookworm
      # For the tests on FUSE, which mount a loop device.
      options: --privileged --volume /dev:/dev
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      - name: Let Maven find androidx.test, for the APK's tests
        run: |
          mkdir -p /root/.m2
          cat > /root/.m2/settings.xml <<'END'
          <settings><profiles><profile>
            <id>google</id>
            <activation><activeByDefault>true</activeByDefault></activation>
            <repositories><repository><id>google</id><url>https://maven.google.com</url></repository></repositories>
          </profile></profiles></settings>
          END
      - run: bash .ci/run
