name: Release

# Opens a pull request for the pending changesets. Run again once that is merged, it publishes the libraries.
on: workflow_dispatch

concurrency: release

permissions:
  contents: write
  pull-requests: write
  id-token: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm test
        env:
          # The tests that need servers have passed in CI, and may skip here.
          CI: ""
      - id: changesets
        uses: changesets/action@v1
        with:
          version: npm run release:version
          publish: npm run release:publish
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
      - if: steps.changesets.outputs.published == 'true'
        name: Attach the tarball that phones install
        run: |
          npm pack
          gh release create "v$(node -p 'require("./package.json").version')" lyra-agent-*.tgz --generate-notes
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
